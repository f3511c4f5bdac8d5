/** What typing and pasting do to a table. */
import { withColumns } from "../../data/edits.ts";
import {
  type Column,
  isNumeric,
  levelText,
  rowCount,
  type Table,
  textColumn,
} from "../../data/table.ts";

export interface Corner {
  row: number;
  /** The names of the columns from this corner rightwards. */
  names: string[];
}

const HOLDS = { number: "numbers", date: "dates", time: "times", text: "text" };

const wordsOf = (column: Column): string[] =>
  Array.from(column.values, (value) => {
    if (!isNumeric(column)) return levelText(column, value);
    return Number.isNaN(value) ? "" : String(value);
  });

/** A column of this many rows, with the values of `given` written in from one row down. */
function overwritten(column: Column, rows: number, from: number, given?: Column): Column {
  if (isNumeric(column)) {
    if (given && given.kind !== column.kind) {
      throw new Error(`${column.name} holds ${HOLDS[column.kind]}, not ${HOLDS[given.kind]}.`);
    }
    const values = new Float64Array(rows).fill(Number.NaN);
    values.set(column.values);
    values.set(given?.values ?? [], from);
    return { ...column, values };
  }
  const [old, words] = [wordsOf(column), given ? wordsOf(given) : []];
  const cells = Array.from({ length: rows }, (_, row) => words[row - from] ?? old[row] ?? "");
  return textColumn(column.name, cells);
}

/** As in a spreadsheet, a block covers the cells below and to the right of its corner. */
export function withBlock(table: Table, { row, names }: Corner, block: Column[]): Table {
  if (block.length > names.length) {
    throw new Error(
      `There is room for ${names.length} of these ${block.length} columns. To replace all the points, paste into the first cell.`,
    );
  }
  const rows = Math.max(rowCount(table), row + block[0].values.length);
  const columns = table.columns.map((column) => {
    const given = block[names.indexOf(column.name)];
    return given || rows > rowCount(table) ? overwritten(column, rows, row, given) : column;
  });
  return withColumns(table, columns);
}
