/** The table of rows: which of them are listed, and which columns. */

import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Column } from "../../data/table.ts";
import { digits, whole } from "../../plot/format.ts";
import { button, inputOf, menu } from "../../widgets/controls/controls.ts";
import type { Grid, GridColumn, GridSource } from "../controls/grid.ts";
import { toggling } from "../state/choices.ts";
import { EXCLUDED, MISSING, USED, WEIGHTLESS } from "../state/description.ts";
import type { Lists } from "../state/lists.ts";
import { LOG, PLAIN } from "../state/model.ts";
import { cellText } from "../state/work.ts";
import type { Reveal } from "../viewport.ts";
import type { Desk, RowFilter, Section } from "./section.ts";

const FILTERS: Record<string, [title: string, statuses: number[]]> = {
  all: ["All rows", []],
  in: ["Rows in the model", [USED]],
  out: ["Rows left out", [MISSING, EXCLUDED, WEIGHTLESS]],
  excluded: ["Rows that you excluded", [EXCLUDED]],
};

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

export function listRows(filter: RowFilter, lists: Lists, reveal: Reveal): void {
  lists.setFilter("rows", filter);
  document.querySelector<Grid>("studio-grid")?.showSelection();
  reveal("rows");
}

function ownColumn(column: Column): GridColumn {
  const isWords = column.kind === "text";
  const first = Array.from(column.values.subarray(0, 20), (_, row) => cellText(column, row).length);
  const width = Math.min(26, Math.max(6, column.name.length, ...first) + 1);
  return { name: column.name, width, isWords, cell: (row) => cellText(column, row) };
}

/** The columns that are always there, and then the table's own. */
function columnsFor({ work, change, analysis }: Desk): Pick<GridSource, "columns" | "own"> {
  const { table, choices } = work;
  const { rows, design, fitted } = analysis;
  const status = rows.reply?.status;
  const fit = design && !rows.problem ? fitted.reply : undefined;
  const { form, columns: explained } = choices.model.response;
  const scale = { [PLAIN]: "", [LOG]: " (log)" }[form] ?? " (transformed)";
  const computed = (name: string, values?: Float64Array): GridColumn => ({
    name: name + scale,
    width: 9 + scale.length,
    isStale: !fitted.current,
    cell: (row) => (Number.isFinite(values?.[row]) ? digits(values?.[row]) : ""),
  });
  const inUse = (row: number): TemplateResult => {
    const isExcluded = choices.excluded.includes(row);
    const word = isExcluded ? "excluded" : status?.[row] === MISSING ? "missing" : "";
    const flip = (): void => change(toggling(choices, row));
    return html`<input type="checkbox" tabindex="-1" aria-label="Include row ${row + 1}" .checked=${!isExcluded} @change=${flip} /> ${word}`;
  };
  const front = new Set([choices.label, ...explained].filter((at) => at !== null));
  return {
    columns: [
      { name: "Include", width: 10, isWords: true, cell: inUse },
      ...[...front].map((at) => ownColumn(table.columns[at])),
      computed("Fitted", fit?.fitted),
      computed("Residual", fit?.residuals),
    ],
    own: [
      ...table.columns.filter((_, at) => !front.has(at)).map((column) => () => ownColumn(column)),
      () => ({ name: "Line in file", width: 11, cell: (row) => whole(table.lines[row]) }),
    ],
  };
}

function render(props: Desk): TemplateResult {
  const { work, change, selection, analysis, lists } = props;
  const { choices, table } = work;
  const status = analysis.rows.reply?.status;
  const filter = lists.filter("rows") ?? "all";
  const listed = status && filter !== "all" ? rowsWith(status, filter) : undefined;
  const source: GridSource = {
    ...columnsFor(props),
    count: listed?.length ?? table.lines.length,
    listed,
    selected: selection.selected,
    isOut: (row) => !!status?.[row],
    select: (row) => selection.select(row),
    toggle: (row) => change(toggling(choices, row)),
  };
  const setFilter = (filter: string): void => lists.setFilter("rows", filter);
  const goTo = (event: Event): void => {
    if (!inputOf(event).value || !inputOf(event).reportValidity()) return;
    setFilter("all");
    selection.select(inputOf(event).valueAsNumber - 1);
  };
  const filters = Object.entries(FILTERS).map(([name, [title]]): [string, string] => [name, title]);
  const restore = (): void => change({ excluded: new Int32Array() });
  return html`<div class="row">
      ${menu("Rows to list", filters, filter, setFilter)}
      <label>Go to row <input type="number" min="1" max=${table.lines.length} @change=${goTo} /></label>
      ${button("Put excluded rows back", restore, choices.excluded.length > 0)}
    </div>
    ${keyed(filter, html`<studio-grid .source=${source}></studio-grid>`)}`;
}

export const rows: Section<Desk> = {
  id: "rows",
  title: "Rows",
  render: (desk) => keyed(desk.work.table, render(desk)),
};
