/** A captured figure as HTML for someone else's page. */
import type { Captured } from "./capture.ts";
import { SNAPSHOT_TYPE } from "./script-type.ts";

/** Text stays text, in HTML and in the Markdown and templates that a blog runs it through. */
const escaped = (text: string): string =>
  text.replace(/[^\p{L}\p{N} .,:;/=?()+−λ²-]/gu, (sign) => `&#${sign.codePointAt(0)};`);

/** As tall as the widget will be: a percentage of padding is one of the column's width. */
const reserve = ([wide, narrow]: Captured["heights"]): string =>
  `height:0;margin:0;box-sizing:content-box;padding:0 0 clamp(${wide}px,(600px - 100%)*999,${narrow}px)`;

export function elementSnippet(
  { tag, attributes, snapshot, code, sentence, heights }: Captured,
  folder: string,
): string {
  const written = attributes.map(([name, value]) => ` ${name}="${escaped(value)}"`).join("");
  const fallback = `${sentence} (An interactive figure: it needs JavaScript, and a page served over HTTP.)`;
  return [
    // Markdown leaves alone whatever is inside a div.
    `<div><script type="module" src="${escaped(folder)}fitscope.js"></script>`,
    `<${tag}${written}>`,
    ...(snapshot ? [`<script type="${SNAPSHOT_TYPE}">${snapshot}</script>`] : []),
    code === undefined
      ? `<p style="${reserve(heights)}">${escaped(fallback)}</p>`
      : `<pre>${escaped(code)}</pre>`,
    `</${tag}></div>`,
  ].join("\n");
}

export function iframeSnippet(captured: Captured, folder: string, resizes: boolean): string {
  const { tag, attributes, snapshot, code, heights } = captured;
  const state = new URLSearchParams([["widget", tag.replace("fitscope-", "")], ...attributes]);
  if (snapshot) state.set("stored", snapshot);
  if (code !== undefined) state.set("code", code);
  const address = `${escaped(folder)}embed.html#${String(state).replaceAll("&", "&amp;")}`;
  // Until it is resized it goes by its column, of which the page inside keeps up to 24 px as margins.
  const height = `clamp(${heights[0]}px,(624px - 100cqw)*999,${heights[1]}px)`;
  const frame = `<div style="container-type:inline-size;width:100%"><iframe src="${address}" title="An interactive regression figure" width="100%" height="${heights[0]}" style="border:0;height:${height}" loading="lazy" allow="fullscreen"></iframe></div>`;
  return resizes
    ? `${frame}\n<script async src="${escaped(folder)}embed-height.js"></script>`
    : frame;
}
