/** A box for a formula, which takes effect at Enter. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Fault } from "../../data/replies/studio/formula.ts";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import type { Box, FormulaEntry } from "../state/formula-entry.ts";

const LABELS = { formula: "Formula", weights: "Formula of the weights" };
const HINTS = {
  formula: html`Such as <code>log(y) ~ a * b + poly(x, 2)</code>. A dot is every other column, and
    <code>0 +</code> drops the intercept.`,
  weights: html`Such as <code>1/x^2</code> or <code>n/(p * (1 - p))</code>.`,
};

function faultIn({ reason, text: [before, marked, after] }: Fault): TemplateResult {
  const place = html`<code>${before}<mark>${marked || " "}</mark>${after}</code>`;
  return html`<p class="fault" role="alert">${before || marked ? place : nothing} ${reason}</p>`;
}

/** `settled` is what the model says now. */
export function formulaBox(entry: FormulaEntry, box: Box, settled: string): TemplateResult {
  const draft = entry.draft(box);
  const text = draft?.text ?? settled;
  const onKey = (event: KeyboardEvent): void => {
    const isEnter = event.key === "Enter" && !event.isComposing;
    if (isEnter) entry.apply(box);
    else if (event.key === "Escape" && draft) entry.setDraft(box);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const finish = (act: () => void) => (): void => {
    document.getElementById(`${box}-box`)?.focus();
    act();
  };
  const pending = html`<div id="${box}-help">
      ${draft?.fault ? faultIn(draft.fault) : html`<p class="hint">${HINTS[box]}</p>`}
    </div>
    <div class="row">
      ${button(
        "Apply",
        finish(() => entry.apply(box)),
      )} ${button(
        "Revert",
        finish(() => entry.setDraft(box)),
      )}
    </div>`;
  // The wrapper holds a copy of the text, so that the box grows with it in every browser.
  return html`<div class="formula" data-text=${text}>
      <textarea
        id="${box}-box"
        rows="1"
        spellcheck="false"
        autocapitalize="off"
        autocomplete="off"
        autocorrect="off"
        enterkeyhint="done"
        aria-label=${LABELS[box]}
        aria-invalid=${!!draft?.fault}
        aria-describedby=${draft ? `${box}-help` : nothing}
        .value=${live(text)}
        @input=${(event: Event) => entry.setDraft(box, { text: inputOf(event).value })}
        @keydown=${onKey}
      ></textarea>
    </div>
    ${draft ? pending : nothing}`;
}
