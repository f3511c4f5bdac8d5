/** The file's lines beside the way that they were read. */
import { html, nothing, type TemplateResult } from "lit";
import { button } from "../../widgets/controls/controls.ts";
import type { ViewState } from "../state/view-state.ts";
import { columnOptions } from "./column-options.ts";
import { encodingChoice } from "./encodings.ts";
import { fileOptions } from "./file-options.ts";
import type { Reader, Reading } from "./reader.ts";

export function panel(
  reader: Reader,
  reading: Reading,
  viewState: ViewState,
  inQuestion?: number,
): TemplateResult {
  const { source } = reading;
  const { sheet, table, ...chosen } = source.options;
  const isAmended = Object.values(chosen).some((value) => !Array.isArray(value) || value.length);
  const reset = button("Reset", () => reader.reread({ sheet, table }));
  return html`<div class="side-by-side">
    <studio-lines .reading=${reading} .reader=${reader} .inQuestion=${inQuestion}></studio-lines>
    <div class="as-read">
      <header><h2>As read</h2>${isAmended ? reset : nothing}</header>
      ${fileOptions(reader, source)}
      ${source.options.encoding ? encodingChoice(reader, source) : nothing}
      ${columnOptions(reader, source, viewState)}
    </div>
  </div>`;
}
