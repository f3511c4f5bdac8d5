/** Edits to a table. Columns that a widget does not show are carried along, row for row. */
import { type Column, type Dataset, isNumeric, originOf } from "./dataset.ts";

/** New values by column name. */
export type Cells = Map<string, number>;

function edited(table: Dataset, change: (column: Column) => Column["values"]): Dataset {
  const columns = table.columns.map((column) => ({ ...column, values: change(column) }) as Column);
  const { truth, credit, notes } = table;
  return { columns, truth, credit, notes, origin: originOf(table) };
}

export const withRow = (table: Dataset, cells: Cells): Dataset =>
  edited(table, (column) => {
    if (!isNumeric(column)) return [...column.values, ""];
    const longer = new Float64Array(column.values.length + 1);
    longer.set(column.values);
    longer[column.values.length] = cells.get(column.name) ?? Number.NaN;
    return longer;
  });

export const withCells = (table: Dataset, row: number, cells: Cells): Dataset =>
  edited(table, (column) => {
    const value = cells.get(column.name);
    if (value === undefined || !isNumeric(column)) return column.values;
    return column.values.slice().fill(value, row, row + 1);
  });

export const withoutRow = (table: Dataset, row: number): Dataset =>
  edited(table, ({ values }) =>
    values
      .slice()
      .copyWithin(row, row + 1)
      .slice(0, -1),
  );

export const withColumn = (table: Dataset, name: string, values: Float64Array): Dataset =>
  edited(table, (column) => (column.name === name ? values : column.values));

/** With no rows left, nothing of the source remains to credit or to compare with. */
export const withoutRows = (table: Dataset): Dataset => ({
  ...edited(table, ({ values }) => values.slice(0, 0)),
  truth: undefined,
  credit: undefined,
});
