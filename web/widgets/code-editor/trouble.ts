/** What went wrong with the reader's code: hints, the traceback, and the way to its line. */
import { html, nothing, type TemplateResult } from "lit";
import { button } from "../controls/controls.ts";

export interface Trouble {
  hints?: string[];
  error?: { traceback: string; line: number | null } | null;
}

/** Text with `code` between backticks. All of it stays text. */
export const prose = (text: string): unknown[] =>
  text.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));

/** Messages wrap, but source lines must stay in line with the carets under them. */
const tracebackLines = (text: string): unknown[] =>
  text
    .split(/^( {4}.*)$/m)
    .map((part, i) => (i % 2 ? html`<span class="quoted">${part}</span>` : part));

export function trouble(
  { hints = [], error }: Trouble,
  goTo?: (line: number) => void,
): TemplateResult {
  const line = error?.line;
  return html`${hints.map((hint) => html`<p class="hint" part="hint">${prose(hint)}</p>`)}
  ${error ? html`<pre class="traceback" part="traceback" tabindex="0" role="group" aria-label="Traceback">${tracebackLines(error.traceback)}</pre>` : nothing}
  ${line && goTo ? html`<p>${button(`Go to line ${line}`, () => goTo(line))}</p>` : nothing}`;
}
