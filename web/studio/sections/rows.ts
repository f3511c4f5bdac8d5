/** The table of rows: which of them are listed, and which columns. */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { digits, whole } from "../../plot/format.ts";
import { button, inputOf, menu } from "../../widgets/controls/controls.ts";
import type { Grid, GridColumn, GridSource } from "../controls/grid.ts";
import { IN_SIGHT } from "../controls/grid-scrolling.ts";
import { TableEditor } from "../editing/table-editor.ts";
import { toggling } from "../state/choices.ts";
import { EXCLUDED, MISSING, USED, WEIGHTLESS } from "../state/description.ts";
import { LOG, PLAIN } from "../state/model.ts";
import type { ViewState } from "../state/view-state.ts";
import { cellText, type FileTable, isTyped, lineageOf } from "../state/work.ts";
import type { Reveal } from "../viewport.ts";
import { rowsInUse } from "./rows-in-use.ts";
import type { RowFilter, Section, WorkContext } from "./section.ts";

const FILTERS: Record<string, [title: string, statuses: number[]]> = {
  all: ["All rows", []],
  in: ["Rows in the model", [USED]],
  out: ["Rows left out", [MISSING, EXCLUDED, WEIGHTLESS]],
  excluded: ["Rows that you excluded", [EXCLUDED]],
};

const FEWEST_ROWS = 3;

const filtered = new WeakMap<Uint8Array, { filter: string; rows: Int32Array }>();

function rowsWith(status: Uint8Array, filter: string): Int32Array {
  const known = filtered.get(status);
  if (known?.filter === filter) return known.rows;
  const rows = new Int32Array(status.length);
  let count = 0;
  for (let row = 0; row < status.length; row++) {
    if (FILTERS[filter][1].includes(status[row])) rows[count++] = row;
  }
  filtered.set(status, { filter, rows: rows.subarray(0, count) });
  return rows.subarray(0, count);
}

export function listRows(filter: RowFilter, viewState: ViewState, reveal: Reveal): void {
  viewState.setFilter("rows", filter);
  document.querySelector<Grid>("studio-grid")?.showSelection();
  reveal("rows");
}

/** A typed table is not fitted, nor complained of, until there is a third row to test a line by. */
export const awaitsRows = ({ work: { table }, analysis }: WorkContext): boolean =>
  isTyped(table) && (analysis.rows.reply?.counts[USED] ?? table.lines.length) < FEWEST_ROWS;

function ownColumn({ columns }: FileTable, at: number): GridColumn {
  const column = columns[at];
  const isWords = column.kind === "text";
  const first = Array.from(column.values.subarray(0, 20), (_, row) => cellText(column, row).length);
  const width = Math.min(26, Math.max(8, column.name.length, ...first) + 1);
  return { name: column.name, width, isWords, at, cell: (row) => cellText(column, row) };
}

function includeColumn(
  { work: { choices }, change }: WorkContext,
  status?: Uint8Array,
): GridColumn {
  const cell = (row: number): TemplateResult => {
    const isExcluded = choices.excluded.includes(row);
    const word = isExcluded ? "excluded" : status?.[row] === MISSING ? "missing" : "";
    const flip = (): void => change(toggling(choices, row));
    return html`<input type="checkbox" tabindex="-1" aria-label="Include row ${row + 1}" .checked=${live(!isExcluded)} @change=${flip} /> ${word}`;
  };
  return { name: "Include", width: 10, isWords: true, cell };
}

function fitColumns(context: WorkContext): GridColumn[] {
  const { rows, design, fitted } = context.analysis;
  const fit = design && !rows.problem && !awaitsRows(context) ? fitted.reply : undefined;
  const { form } = context.work.choices.model.response;
  const scale = { [PLAIN]: "", [LOG]: " (log)" }[form] ?? " (transformed)";
  const computed = (name: string, values?: Float64Array): GridColumn => ({
    name: name + scale,
    width: 9 + scale.length,
    isStale: !fitted.current,
    cell: (row) => (Number.isFinite(values?.[row]) ? digits(values?.[row]) : ""),
  });
  return [computed("Fitted", fit?.fitted), computed("Residual", fit?.residuals)];
}

/** A typed table's columns come first, in their own order. A file's rows lead with their fit. */
function columnsFor(
  context: WorkContext,
  status?: Uint8Array,
): Pick<GridSource, "leading" | "own" | "trailing"> {
  const { table, choices } = context.work;
  const include = includeColumn(context, status);
  const all = table.columns.map((_, at) => ({ at, make: () => ownColumn(table, at) }));
  if (isTyped(table)) return { leading: [], own: all, trailing: [...fitColumns(context), include] };
  const front = new Set(
    [choices.label, ...choices.model.response.columns].filter((at) => at !== null),
  );
  const line = (row: number): string => (table.lines[row] < 0 ? "added" : whole(table.lines[row]));
  return {
    leading: [include, ...[...front].map((at) => ownColumn(table, at)), ...fitColumns(context)],
    own: all.filter(({ at }) => !front.has(at)),
    trailing: [{ name: "Line in file", width: 11, cell: line }],
  };
}

function rowFinder(
  { work, change, selection, viewState }: WorkContext,
  filter: string,
): TemplateResult {
  const setFilter = (filter: string): void => viewState.setFilter("rows", filter);
  const goTo = (event: Event): void => {
    if (!inputOf(event).value || !inputOf(event).reportValidity()) return;
    setFilter("all");
    selection.select(inputOf(event).valueAsNumber - 1);
  };
  const filters = Object.entries(FILTERS).map(([name, [title]]): [string, string] => [name, title]);
  const restore = (): void => {
    change({ excluded: new Int32Array() });
    document.getElementById("rows")?.focus({ preventScroll: true });
  };
  return html`<div class="row">
    ${menu("Rows to list", filters, filter, setFilter)}
    <label>Go to row <input type="number" min="1" max=${work.table.lines.length} @change=${goTo} /></label>
    ${work.choices.excluded.length ? button("Put excluded rows back", restore) : nothing}
  </div>`;
}

function render(context: WorkContext): TemplateResult {
  const { work, change, selection, analysis, viewState } = context;
  const { choices, table } = work;
  // Just after a row has come or gone, the latest statuses are those of other rows.
  const status = analysis.table?.lines === table.lines ? analysis.rows.reply?.status : undefined;
  const filter = viewState.filter("rows") ?? "all";
  const listed = status && filter !== "all" ? rowsWith(status, filter) : undefined;
  const columns = columnsFor(context, status);
  const order = [...columns.leading, ...columns.own].flatMap(({ at }) => at ?? []);
  const source: GridSource = {
    ...columns,
    lines: table.lines,
    count: listed?.length ?? table.lines.length,
    listed,
    editor: new TableEditor(context, order, !listed),
    selected: selection.selected,
    isOut: (row) => !!status?.[row],
    select: (row) => selection.select(row),
    toggle: (row) => change(toggling(choices, row)),
  };
  const grid = keyed(filter, html`<studio-grid .source=${source}></studio-grid>`);
  if (!isTyped(table)) return html`${rowFinder(context, filter)} ${grid}`;
  const invitation = html`<p class="count">The fit appears once three rows are complete.</p>`;
  const needsFinder = table.lines.length >= IN_SIGHT || filter !== "all";
  return html`${grid} ${needsFinder ? rowFinder(context, filter) : nothing} ${awaitsRows(context) ? invitation : rowsInUse(context)}`;
}

export const rows: Section<WorkContext> = {
  id: "rows",
  title: "Rows",
  render: (context) => keyed(lineageOf(context.work.table), render(context)),
};
