/** A button that opens the browser's dialog for choosing a file. */
import { html, type TemplateResult } from "lit";
import { inputOf } from "../../widgets/controls/controls.ts";

export function filePicker(label: string, open: (file: File) => void): TemplateResult {
  const pick = (event: Event): void => {
    const [file] = inputOf(event).files ?? [];
    if (file) open(file);
    inputOf(event).value = "";
  };
  return html`<label class="button">${label}<input class="unseen" type="file" @change=${pick} /></label>`;
}
