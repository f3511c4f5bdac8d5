/** A docstring as HTML: paragraphs, indented formulas, and code between backticks. */
import { html } from "lit";
import { withCode } from "../controls/inline-code.ts";

export const paragraphsOf = (docstring: string): string[] =>
  docstring ? docstring.split("\n\n") : [];

export function prose(paragraphs: string[]): unknown[] {
  return paragraphs.map((text) =>
    text.startsWith(" ")
      ? html`<pre class="formula" tabindex="0">${text.replace(/^ {4}/gm, "")}</pre>`
      : html`<p>${withCode(text)}</p>`,
  );
}
