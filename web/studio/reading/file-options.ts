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

const oneOf = ({ length }: unknown[]): TemplateResult =>
  html`<span class="muted">one of ${whole(length)}</span>`;

/** Menus of the sheets and of the tables, where there is more than one. */
export function places(reader: Reader, { found, options }: Source): unknown {
  const { sheets = [], tables = [] } = found;
  if (sheets.length < 2 && tables.length < 2) return nothing;
  const sheet = reader.pending.sheet ?? found.sheet ?? options.sheet ?? "";
  const names: Pairs = [...(sheet ? [] : [""]), ...sheets].map((name) => [name, name]);
  const spans: Pairs = tables.map(({ first, last, text }, at) => [
    String(at + 1),
    `Lines ${whole(first)} to ${whole(last)}: ${text}`,
  ]);
  const sheetMenu = menu("Sheet", names, sheet, (sheet) => reader.turnTo({ sheet }));
  const tableMenu = menu("Table", spans, String(reader.pending.table ?? found.table), (table) =>
    reader.turnTo({ table: Number(table) }),
  );
  return html`<div class="row places">
    ${sheets.length > 1 ? html`<label>Sheet ${sheetMenu} ${oneOf(sheets)}</label>` : nothing}
    ${tables.length > 1 ? html`<label>Table ${tableMenu} ${oneOf(tables)}</label>` : nothing}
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

export function fileOptions(reader: Reader, source: Source): unknown {
  const { found } = source;
  const options = { ...source.options, ...reader.pending };
  const textMenu = (label: string, name: "separator" | "encoding"): TemplateResult => {
    const titles = name === "separator" ? SEPARATORS : ENCODINGS;
    const [given, seen] = [options[name] ?? "", found[name]];
    const automatic = !given && seen ? `${titles.get(seen) ?? seen} (detected)` : "Detect";
    const choices = new Map([["", automatic], ...titles]);
    if (!choices.has(given)) choices.set(given, given);
    const choose = (value: string): void => reader.amend({ [name]: value || null });
    return menu(label, [...choices], given, choose);
  };
  const hasHeader = !!(options.header ?? found.header ?? true);
  const headerLine = typeof options.header === "number" ? options.header : null;
  const [first = null, last = null] = options.rows ?? [];
  const setSeparator = (event: Event): void =>
    reader.amend({ separator: inputOf(event).value || null });
  const other = SEPARATORS.has(options.separator ?? "") ? "" : (options.separator ?? "");
  const asText = html`<span>Separator</span>
    <div>${textMenu("Separator", "separator")}
      <input type="text" maxlength="1" aria-label="Another separator" placeholder="other" .value=${other} @change=${setSeparator} /></div>
    <span>Encoding</span><div>${textMenu("Encoding", "encoding")}</div>`;
  const setHeader = (header: number | boolean | null): void => reader.amend({ header });
  const headerBox = html`on line ${lineBox("Line of the names", headerLine, found.header_line, setHeader)}`;
  const hidesSomething = options.hidden || found.hides;
  const hidden = toggle("Read hidden rows and columns", !!options.hidden, (on) =>
    reader.amend({ hidden: on || null }),
  );
  return keyed(
    source.file,
    html`<div class="file-options">
      ${isWorkbook(source) ? nothing : asText}
      ${toggle("Names", hasHeader, setHeader)}
      <div>${hasHeader ? headerBox : html`<span class="muted">The first row is data.</span>`}</div>
      <span>Rows</span>
      <div>
        from ${lineBox("First line of the rows", first, found.rows?.[0], (line) => reader.amend({ rows: [line, last] }))}
        to ${lineBox("Last line of the rows", last, found.rows?.[1], (line) => reader.amend({ rows: [first, line] }))}
      </div>
    </div>
    ${hidesSomething ? html`<div class="row">${hidden}</div>` : nothing}`,
  );
}
