/** Edits that a reader makes to an excerpt while the kernel is busy, made again in the whole table. */
import { withColumns, withoutRow } from "../data/edits.ts";
import {
  type Column,
  isNumeric,
  levelText,
  MISSING_LEVEL,
  rowCount,
  type Table,
  textColumn,
} from "../data/table.ts";
import { areEdits } from "../widgets/state/columns.ts";
import type { WidgetState } from "../widgets/state/shared.ts";

const NEW_ROW = -1;

/** Past either end of the column it is a gap. */
const cellOf = (column: Column, row: number): number | string =>
  isNumeric(column)
    ? (column.values[row] ?? Number.NaN)
    : levelText(column, column.values[row] ?? MISSING_LEVEL);

/** An excerpt holds a group as text, even if it is a column of numbers. */
const withContents = (column: Column, cells: (number | string)[]): Column =>
  isNumeric(column)
    ? { ...column, values: Float64Array.from(cells, (cell) => (cell === "" ? Number.NaN : +cell)) }
    : textColumn(column.name, cells.map(String));

/** The first row of `b` that is not the same in `a`, or else its number of rows. */
function firstDifference(a: Table, b: Table): number {
  const isSame = (row: number): boolean =>
    b.columns.every(({ values }, j) => Object.is(values[row], a.columns[j].values[row]));
  let row = 0;
  while (row < rowCount(b) && isSame(row)) row++;
  return row;
}

/** Neighbouring rows may be alike in all that is on show, and then the selection tells them apart. */
function removedRow(before: Table, after: Table, selected = rowCount(before)): number {
  const wasSelected =
    selected < rowCount(before) &&
    firstDifference(withoutRow(before, selected), after) === rowCount(after);
  return wasSelected ? selected : firstDifference(before, after);
}

/** The excerpt that a table is or was edited from, and the row that each of its rows was there. */
const lineages = new WeakMap<Table, { excerpt: Table; rows: number[] }>();

export function traceEditsOf(excerpt: Table): void {
  lineages.set(excerpt, { excerpt, rows: [...Array(rowCount(excerpt)).keys()] });
}

export const isExcerpt = (table?: Table): table is Table => !!table && lineages.has(table);

/** One edit changes cells, adds rows at the end, removes one row, or removes them all. */
export function traceEdit({ table, selected }: WidgetState, after?: Table): void {
  const lineage = table && lineages.get(table);
  if (!lineage || !after || lineages.has(after) || !areEdits(table, after)) return;
  const [{ excerpt, rows }, length] = [lineage, rowCount(after)];
  const gap = length === rows.length - 1 ? removedRow(table, after, selected) : length;
  const sourceOf = (_: unknown, row: number): number => rows[row < gap ? row : row + 1] ?? NEW_ROW;
  const hasSameRows = length === rows.length;
  lineages.set(after, hasSameRows ? lineage : { excerpt, rows: Array.from({ length }, sourceOf) });
}

/** `other`, which has the rows of an excerpt, with the edits that made `edited` of that excerpt. */
export function withEditsOf(edited: Table, other: Table): Table {
  const lineage = lineages.get(edited);
  if (!lineage || edited === lineage.excerpt) return other;
  const { excerpt, rows } = lineage;
  const columns = other.columns.map((column) => {
    const [was, now] = [excerpt, edited].map((table) =>
      table.columns.find(({ name }) => name === column.name),
    );
    const cells = rows.map((source, row) => {
      const isEdited = was && now && !Object.is(cellOf(now, row), cellOf(was, source));
      return isEdited ? cellOf(now, row) : cellOf(column, source);
    });
    return withContents(column, cells);
  });
  const table = withColumns(other, columns);
  if (isExcerpt(other)) lineages.set(table, { excerpt: other, rows });
  return table;
}
