/**
 * Write the pages. In web/pages/*.html:
 *   <!--#include file-->  is replaced by that file,
 *   {{script name.ts}} and {{style name.css}}  by the tags that load those bundles,
 *   {{fact name}}  by a figure from fitscope/examples/facts.py,
 *   $$…$$ and $…$  by MathML.
 */
import { readFileSync } from "node:fs";
import temml from "temml";
import type { Bundles } from "./bundle.ts";
import { filesIn, write } from "./paths.ts";

const PAGES = "web/pages";

function included(file: string): string {
  const html = readFileSync(`${PAGES}/${file}`, "utf8");
  return html.replace(/<!--#include (\S+?)-->/g, (_, part) => included(part));
}

const typeset = (html: string): string =>
  html.replace(/\$\$([^$]+)\$\$|\$([^$\n]+)\$/g, (_, block, inline) =>
    temml.renderToString(block ?? inline, { displayMode: !!block, throwOnError: true }),
  );

function tagsFor(kind: string, [entry, ...chunks]: string[]): string {
  if (kind === "style") return `<link rel="stylesheet" href="assets/${entry}">`;
  const preloads = chunks.map((file) => `<link rel="modulepreload" href="assets/${file}">`);
  return [...preloads, `<script type="module" src="assets/${entry}"></script>`].join("\n");
}

export function writePages(dist: string, bundles: Bundles, facts: Record<string, string>): void {
  const fill = (kind: string, name: string): string => {
    if (!(name in (kind === "fact" ? facts : bundles)))
      throw new Error(`There is no ${kind} ${name}.`);
    return kind === "fact" ? facts[name] : tagsFor(kind, bundles[name]);
  };
  for (const page of filesIn(PAGES).filter((file) => /^[^/]+\.html$/.test(file))) {
    const html = typeset(included(page)).replace(
      /\{\{(script|style|fact) (\S+?)\}\}/g,
      (_, kind, name) => fill(kind, name),
    );
    write(`${dist}/${page}`, html);
  }
}
