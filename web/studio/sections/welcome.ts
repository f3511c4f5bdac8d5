/** The empty studio. */
import { html, nothing } from "lit";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import type { Studio } from "../studio.ts";
import { filePicker } from "../controls/layout.ts";
import { draftPanel } from "./reading.ts";

const EXAMPLES = [
  ["diabetes", "Diabetes", "Which of ten measurements foretell how the disease advances?"],
  ["penguins", "Penguins", "How well do a flipper and a bill tell a bird’s weight?"],
];

export function welcome(studio: Studio): unknown {
  const { intake, started } = studio;
  const onTyped = (event: Event): unknown =>
    inputOf(event).value.trim() && intake.openText(inputOf(event).value);
  const example = ([name, title, question]: string[]): unknown =>
    html`<li>${button(title, () => intake.openExample(name))}<span>${question}</span></li>`;
  const invitation = html`<div class="target">
      <p class="call">Drop a file anywhere on this page</p>
      <p class="muted">CSV, TSV, aligned text, an Excel workbook, or saved work</p>
      ${filePicker(studio, "Choose a file")}
      <textarea id="cells" rows="1" aria-label="Paste cells" placeholder="or paste cells here" @change=${onTyped}></textarea>
    </div>
    <h2>Or try an example</h2>
    <ul class="examples">${EXAMPLES.map(example)}</ul>`;
  return html`<div class="welcome">
    <h1>Find out which predictors matter</h1>
    <p class="lead">
      Open a table of your own to fit least squares, ridge and the lasso, check the fit, and take the
      answer with you. Your data never leaves this browser.
    </p>
    ${draftPanel(studio)} ${started ? invitation : nothing}
  </div>`;
}
