/**
 * Write the pages. In web/pages/*.html:
 *   <!--#include file-->  is replaced by that file,
 *   <!--#code file.py-->  by that file as text, in a <pre>,
 *   <!--#specimen-->…<!--#end-->  by that markup, followed by a listing of it,
 *   {{option a="1" b}}  by a phrase that sets those attributes, and reads as them,
 *   {{script name.ts}} and {{style name.css}}  by the tags that load those bundles,
 *   {{fact name}}  by a figure from fitscope/examples/facts.py,
 *   $$…$$ and $…$  by MathML.
 */
import { readFileSync } from "node:fs";
import type { Bundles } from "./bundle.ts";
import { typeset, writeMathsStyles } from "./maths.ts";
import { filesIn, write } from "./paths.ts";

const PAGES = "web/pages";

function included(file: string): string {
  const html = readFileSync(`${PAGES}/${file}`, "utf8");
  return html.replace(/<!--#include (\S+?)-->/g, (_, part) => included(part));
}

const asText = (html: string): string => html.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** This comes last, so that no sign in the code is taken for a formula or a fact. */
const withCode = (html: string): string =>
  html.replace(/<!--#code (\S+?)-->/g, (_, file) => {
    // The formatter's two blank lines around a function would make a cell too tall.
    const code = readFileSync(`${PAGES}/${file}`, "utf8").replaceAll("\n\n\n", "\n\n");
    return `<pre>${asText(code)}</pre>`;
  });

/** The gallery's markup is written once, so what a reader copies is what they see at work. */
const withListings = (html: string): string =>
  html
    .replace(
      /<!--#specimen-->\s*(.*?)\s*<!--#end-->/gs,
      (_, markup) =>
        `<div>${markup}</div>\n<div class="listing"><pre>${asText(markup)}</pre></div>`,
    )
    .replace(
      /\{\{option (.+?)\}\}/g,
      (_, attributes) =>
        `<fitscope-set ${attributes}><code>${asText(attributes)}</code></fitscope-set>`,
    );

function tagsFor(kind: string, [entry, ...chunks]: string[]): string {
  if (kind === "style") return `<link rel="stylesheet" href="assets/${entry}">`;
  const preloads = chunks.map((file) => `<link rel="modulepreload" href="assets/${file}">`);
  return [...preloads, `<script type="module" src="assets/${entry}"></script>`].join("\n");
}

export async function writePages(
  dist: string,
  bundles: Bundles,
  facts: Record<string, string>,
): Promise<void> {
  const fill = (kind: string, name: string): string => {
    if (!(name in (kind === "fact" ? facts : bundles)))
      throw new Error(`There is no ${kind} ${name}.`);
    return kind === "fact" ? facts[name] : tagsFor(kind, bundles[name]);
  };
  for (const page of filesIn(PAGES).filter((file) => /^[^/]+\.html$/.test(file))) {
    const html = withListings(typeset(included(page))).replace(
      /\{\{(script|style|fact) (\S+?)\}\}/g,
      (_, kind, name) => fill(kind, name),
    );
    const maths = await writeMathsStyles(`${dist}/assets`, html);
    const link = maths ? `${tagsFor("style", [maths])}\n` : "";
    write(`${dist}/${page}`, withCode(html).replace("</head>", `${link}</head>`));
  }
}
