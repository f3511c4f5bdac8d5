/** The options that concern the whole file: where its table is, and how its text is split. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { whole } from "../../plot/format.ts";
import { inputOf, menu, toggle } from "../../widgets/controls/controls.ts";
import type { Source } from "../state/work.ts";
import { ENCODINGS } from "./encodings.ts";
import { isWorkbook, type Reader } from "./reader.ts";

type Pairs = [value: string, text: string][];

const SEPARATORS = new Map([
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Spaces"],
]);

/** Menus of the sheets and of the tables, where there is more than one. */
export function places(reader: Pick<Reader, "turnTo">, { found, options }: Source): unknown {
  const { sheets = [], tables = [] } = found;
  if (sheets.length < 2 && tables.length < 2) return nothing;
  const sheet = found.sheet ?? options.sheet ?? "";
  const names: Pairs = [...(sheet ? [] : [""]), ...sheets].map((name) => [name, name]);
  const spans: Pairs = tables.map(({ first, last, text }, at) => [
    String(at + 1),
    `Lines ${whole(first)} to ${whole(last)}: ${text.slice(0, 40)}`,
  ]);
  const sheetMenu = menu("Sheet", names, sheet, (sheet) => reader.turnTo({ sheet }));
  const tableMenu = menu("Table", spans, String(found.table), (table) =>
    reader.turnTo({ table: Number(table) }),
  );
  return html`<div class="row places">
    ${sheets.length > 1 ? html`<label>Sheet ${sheetMenu}</label>` : nothing}
    ${tables.length > 1 ? html`<label>Table ${tableMenu}</label>` : nothing}
  </div>`;
}

/** An empty box leaves the line to the reader, whose choice shows through. */
function lineBox(
  label: string,
  given: number | null | undefined,
  found: number | null | undefined,
  set: (line: number | null) => void,
): TemplateResult {
  const onChange = (event: Event): unknown =>
    inputOf(event).reportValidity() && set(inputOf(event).valueAsNumber || null);
  return html`<input type="number" min="1" aria-label=${label} placeholder=${found ?? ""}
    .value=${String(given ?? "")} @change=${onChange} />`;
}

export function fileOptions(reader: Pick<Reader, "amend">, source: Source): unknown {
  const { options, found } = source;
  const textOption = (label: string, name: "separator" | "encoding"): TemplateResult => {
    const titles = name === "separator" ? SEPARATORS : ENCODINGS;
    const [given = "", seen] = [options[name], found[name]];
    const automatic = !given && seen ? `${titles.get(seen) ?? seen} (detected)` : "Detect";
    const choices = new Map([["", automatic], ...titles]);
    if (!choices.has(given)) choices.set(given, given);
    const choose = (value: string): void => reader.amend({ [name]: value || null });
    return html`<label>${label} ${menu(label, [...choices], given, choose)}</label>`;
  };
  const hasHeader = !!(options.header ?? found.header ?? true);
  const headerLine = typeof options.header === "number" ? options.header : null;
  const [first = null, last = null] = options.rows ?? [];
  const asText = html`<div class="row">
    ${textOption("Separator", "separator")} ${textOption("Encoding", "encoding")}
  </div>`;
  const hidesSomething = options.hidden || found.hides;
  const hidden = toggle("Read what the sheet hides", !!options.hidden, (on) =>
    reader.amend({ hidden: on || null }),
  );
  return keyed(
    source.file,
    html`${isWorkbook(source) ? nothing : asText}
      <div class="row">
        ${toggle("The columns have names", hasHeader, (header) => reader.amend({ header }))}
        ${
          hasHeader
            ? html`<label>on line ${lineBox("Line of the names", headerLine, found.header_line, (header) => reader.amend({ header }))}</label>`
            : nothing
        }
      </div>
      <div class="row">
        <label>Rows from line ${lineBox("First line of the rows", first, found.rows?.[0], (line) => reader.amend({ rows: [line, last] }))}</label>
        <label>to ${lineBox("Last line of the rows", last, found.rows?.[1], (line) => reader.amend({ rows: [first, line] }))}</label>
      </div>
      ${hidesSomething ? html`<div class="row">${hidden}</div>` : nothing}`,
  );
}
