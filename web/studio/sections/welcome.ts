/** The empty studio. */
import { html, nothing } from "lit";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import { filePicker } from "../controls/file-picker.ts";
import type { Importer } from "../import/importer.ts";

interface Props {
  importer: Pick<Importer, "openFile" | "openText" | "openExample" | "openEmpty">;
  /** The panel of a file that is not open yet. */
  draft: unknown;
  /** The stored work has been looked for. */
  started: boolean;
}

const EXAMPLES = [
  ["diabetes", "Diabetes", "Which of ten measurements foretell how the disease advances?"],
  ["penguins", "Penguins", "How well do a flipper and a bill tell a bird’s weight?"],
];

export function welcome({ importer, draft, started }: Props): unknown {
  const onTyped = (event: Event): unknown =>
    inputOf(event).value.trim() && importer.openText(inputOf(event).value);
  const example = ([name, title, question]: string[]): unknown =>
    html`<li>${button(title, () => importer.openExample(name))}<span>${question}</span></li>`;
  const invitation = html`<div class="target">
      <p class="call">Drop a file anywhere on this page</p>
      <p class="muted">CSV, TSV, aligned text, a workbook (xlsx, xls, xlsb, ods), or saved work</p>
      ${filePicker("Choose a file", (file) => importer.openFile(file))}
      <textarea id="cells" rows="1" aria-label="Paste cells" placeholder="or paste cells here" @change=${onTyped}></textarea>
      ${button("Start an empty table", () => importer.openEmpty())}
    </div>
    <h2>Or try an example</h2>
    <ul class="examples">${EXAMPLES.map(example)}</ul>`;
  return html`<div class="welcome">
    <h1>Find out which predictors matter</h1>
    <p class="lead">
      Open or type a table of your own to fit any linear model, check the fit, and take the
      answer with you. Your data never leaves this browser.
    </p>
    ${draft} ${started ? invitation : nothing}
  </div>`;
}
