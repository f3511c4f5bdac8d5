/** What floats over a figure: a problem, Python's download, or a long computation. */

import { html, nothing, type TemplateResult } from "lit";
import type { Problem } from "../../runtime/requests.ts";

const button = (label: string, action?: () => void): TemplateResult | typeof nothing =>
  action ? html`<button type="button" part="button" @click=${action}>${label}</button>` : nothing;

export const problemNotice = ({ message, retry }: Problem): TemplateResult =>
  html`<div class="notice problem" part="notice" role="alert">
    <span>${message}</span>${button("Retry", retry)}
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
