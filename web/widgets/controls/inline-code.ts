import { html } from "lit";

/** Text with `code` between backticks. All of it stays text. */
export const withCode = (text: string): unknown[] =>
  text.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));
