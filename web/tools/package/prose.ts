/** The elements of live prose, for custom-elements.json. They have attributes, and no properties. */

const FOR = {
  name: "for",
  description: "The id of the figure. It may be left out inside a `<fitscope-scene>`.",
};
const MISTAKE = { name: "mistake", description: "What is wrong with the markup." };
const COLOUR = {
  name: "--fitscope-prose",
  description: "The colour of values, and of the marks on phrases.",
};

export const PROSE = [
  {
    name: "Phrase",
    tagName: "fitscope-set",
    description: "Words that arrange a figure when pressed. They take any of its attributes.",
    attributes: [FOR, { name: "keep", description: "Change only the settings that are named." }],
    cssParts: [MISTAKE],
    cssProperties: [COLOUR],
  },
  {
    name: "Value",
    tagName: "fitscope-value",
    description: "A number in a sentence, which follows a figure's `result`.",
    attributes: [
      FOR,
      { name: "of", description: "A path into the result, such as `lasso.r2`." },
      { name: "format", description: "A d3-format specifier, such as `.2f` or `.0%`." },
    ],
    cssParts: [MISTAKE, { name: "value", description: "The number." }],
    cssProperties: [COLOUR],
  },
  {
    name: "Scene",
    tagName: "fitscope-scene",
    description: "On a wide screen, its first child stays in view beside the others.",
    attributes: [{ name: "wide", description: "Spill out of a centred column." }],
    cssParts: [],
    cssProperties: [
      { name: "--fitscope-top", description: "How far from the top of the screen it sticks." },
    ],
  },
].map((element) => ({ kind: "class", customElement: true, ...element }));
