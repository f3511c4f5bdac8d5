/** What went wrong with the reader's code: hints, the traceback, and the way to its line. */
import { html, nothing, type TemplateResult } from "lit";
import { button } from "../controls/controls.ts";
import { withCode } from "../controls/inline-code.ts";

export interface Trouble {
  hints?: string[];
  error?: { traceback: string; line: number | null } | null;
}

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
  return html`${hints.map((hint) => html`<p class="hint" part="hint">${withCode(hint)}</p>`)}
  ${error ? html`<pre class="traceback" part="traceback" tabindex="0" role="group" aria-label="Traceback">${tracebackLines(error.traceback)}</pre>` : nothing}
  ${line && goTo ? html`<p>${button(`Go to line ${line}`, () => goTo(line))}</p>` : nothing}`;
}
