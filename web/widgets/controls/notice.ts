/** What floats over a figure: a problem, Python's download, or a long computation. */

import { html, nothing, type TemplateResult } from "lit";
import type { Problem } from "../../runtime/requests.ts";

const button = (label: string, action?: () => void): TemplateResult | typeof nothing =>
  action ? html`<button type="button" part="button" @click=${action}>${label}</button>` : nothing;

/** A reading of a file, and the attribute that asks for it. */
export interface Answer {
  label: string;
  attribute: string;
}

export type Answerable = Problem & { answers?: Answer[] };

const answerList = (answers: Answer[]): TemplateResult =>
  html`<dl class="answers">
    ${answers.map(({ label, attribute }) => html`<dt>For ${label}, put this in the tag:</dt><dd><code>${attribute}</code></dd>`)}
  </dl>`;

export const problemNotice = ({ message, retry, answers }: Answerable): TemplateResult =>
  html`<div class="notice problem ${answers ? "question" : ""}" part="notice" role="alert" tabindex=${answers ? 0 : nothing}>
    <span>${message}</span>${answers && answerList(answers)}${button("Retry", retry)}
  </div>`;

export const progressNotice = (label: string, done?: number, cancel?: () => void): TemplateResult =>
  html`<div class="notice" part="notice">
    <span>${label}</span>
    ${
      done === undefined
        ? html`<progress aria-label=${label}></progress>`
        : html`<progress aria-label=${label} value=${done}></progress>`
    }
    ${button("Cancel", cancel)}
  </div>`;

export const startNotice = (start: () => void): TemplateResult =>
  html`<div class="notice" part="notice">
    <span>This figure needs Python, a download of about 6 MB.</span>${button("Start", start)}
  </div>`;
