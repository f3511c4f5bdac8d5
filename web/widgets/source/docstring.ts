/** A docstring as HTML: paragraphs, indented formulas, and code between backticks. */
import { html } from "lit";

export const paragraphsOf = (docstring: string): string[] =>
  docstring ? docstring.split("\n\n") : [];

export const withCode = (text: string): unknown[] =>
  text.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));

export function prose(paragraphs: string[]): unknown[] {
  return paragraphs.map((text) =>
    text.startsWith(" ")
      ? html`<pre class="formula" tabindex="0">${text.replace(/^ {4}/gm, "")}</pre>`
      : html`<p>${withCode(text)}</p>`,
  );
}
