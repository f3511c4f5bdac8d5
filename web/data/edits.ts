/** Edits to a table. Columns that a widget does not show are carried along, row for row. */
import { type Column, isNumeric, MISSING_LEVEL, originOf, type Table } from "./table.ts";

/** New values by column name. In a column of text, a value is the number of a level. */
export type Cells = Map<string, number>;

/** The same table, edited to hold these columns. */
export function withColumns(table: Table, columns: Column[]): Table {
  const { truth, credit, notes, changes, asides, alphabetical } = table;
  return { columns, truth, credit, notes, changes, asides, alphabetical, origin: originOf(table) };
}

const edited = (table: Table, change: (column: Column) => Column["values"]): Table =>
  withColumns(
    table,
    table.columns.map((column) => ({ ...column, values: change(column) }) as Column),
  );

export const withRow = (table: Table, cells: Cells): Table =>
  edited(table, (column) => {
    const rows = column.values.length + 1;
    const longer = isNumeric(column)
      ? new Float64Array(rows).fill(cells.get(column.name) ?? Number.NaN, -1)
      : new Int32Array(rows).fill(cells.get(column.name) ?? MISSING_LEVEL, -1);
    longer.set(column.values);
    return longer;
  });

export const withCells = (table: Table, row: number, cells: Cells): Table =>
  edited(table, (column) => {
    const value = cells.get(column.name);
    if (value === undefined) return column.values;
    return column.values.slice().fill(value, row, row + 1);
  });

export const withoutRow = (table: Table, row: number): Table =>
  edited(table, ({ values }) =>
    values
      .slice()
      .copyWithin(row, row + 1)
      .slice(0, -1),
  );

export const withColumn = (table: Table, name: string, values: Float64Array): Table =>
  edited(table, (column) => (column.name === name ? values : column.values));

/** With no rows left, nothing of the source remains to credit or to compare with. */
export const withoutRows = (table: Table): Table => ({
  ...edited(table, ({ values }) => values.slice(0, 0)),
  truth: undefined,
  credit: undefined,
});
