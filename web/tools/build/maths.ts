/** TeX as MathML, and a font for it that holds only the characters that a page uses. */
import { readFileSync } from "node:fs";
import subsetFont from "subset-font";
import temml from "temml";
import { writeAsset } from "./paths.ts";
import { compileCss } from "./styles.ts";

const FONT = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";
/** Temml's corrections for this font, such as where each browser must put an accent. */
const CORRECTIONS = "node_modules/temml/dist/Temml-STIX2.css";

export const MATHS_SOURCES = [FONT, CORRECTIONS];

const between = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i));

/** Latin and Greek. Unicode had an italic h already, as Planck's constant. */
const ITALICS = [...between(0x1d434, 0x1d467), "ℎ", ...between(0x1d6e2, 0x1d71b)];

/** `$$…$$` is displayed, and `$…$` is in the line. */
export const typeset = (html: string): string =>
  html.replace(/\$\$([^$]+)\$\$|\$([^$\n]+)\$/g, (_, block, inline) =>
    temml.renderToString(block ?? inline, { displayMode: !!block, throwOnError: true }),
  );

/** Those that are written, and those that a browser draws for them: italic letters, and the root. */
function charactersIn(formulas: string): string {
  const text = formulas
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");
  const plain = text.normalize("NFKC");
  const italics = ITALICS.filter((letter) => plain.includes(letter.normalize("NFKC")));
  return `${text}${italics.join("")}√ `;
}

/** Write the font and the style sheet for a page's formulas, if it has any, and give the sheet's name. */
export async function writeMathsStyles(folder: string, html: string): Promise<string | undefined> {
  const formulas = html.match(/<math.*?<\/math>/gs)?.join("");
  if (!formulas) return undefined;
  const cut = await subsetFont(readFileSync(FONT), charactersIn(formulas), {
    targetFormat: "woff2",
  });
  const font = writeAsset(folder, "maths.woff2", cut);
  const face = `@font-face { font-family: STIX2; src: url("${font}"); font-display: swap }`;
  const css = readFileSync(CORRECTIONS, "utf8").replace(/@font-face \{.*?\}/s, face);
  return writeAsset(folder, "maths.css", compileCss(CORRECTIONS, css));
}
