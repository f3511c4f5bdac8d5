/** What each edit does to a table. */
import { limitPassed } from "../../data/limits.ts";
import type { Column } from "../../data/table.ts";
import { extent } from "../../plot/domain.ts";
import { rowsOn } from "../state/carry-over.ts";
import type { Edit, FileTable } from "../state/work.ts";
import {
  blankColumn,
  EditRefused,
  gapIn,
  retyped,
  withoutUnusedLevels,
  written,
} from "./columns.ts";

type Values = Column["values"];

/** Numbers for rows that are to be added. They count down from −1, since no file has such lines. */
export function newLines({ lines }: FileTable, count: number): number[] {
  if (!count) return [];
  const lowest = Math.min(0, extent(lines)?.[0] ?? 0);
  return Array.from({ length: count }, (_, i) => lowest - 1 - i);
}

function rowsOf(table: FileTable, lines: number[]): number[] {
  const rows = new Map(Array.from(rowsOn(table, new Set(lines)), (row) => [table.lines[row], row]));
  return lines.map((line) => {
    const row = rows.get(line);
    if (row === undefined) throw new EditRefused(`Line ${line} is not in the table.`);
    return row;
  });
}

function checkSize(rows: number, columns: number): void {
  const limit = limitPassed(rows, columns);
  if (limit) throw new EditRefused(`The table would pass the limit of ${limit}.`);
}

function checkName({ columns }: FileTable, name: string): void {
  if (!name) throw new EditRefused("A column needs a name.");
  if (columns.some((other) => other.name === name)) {
    throw new EditRefused(`There is already a column called “${name}”.`);
  }
}

/** As an array's `toSpliced`, which typed arrays lack. */
function spliced<Same extends Values>(
  values: Same,
  at: number,
  gone: number,
  added: number[],
): Same {
  const length = values.length - gone + added.length;
  const result = values instanceof Int32Array ? new Int32Array(length) : new Float64Array(length);
  result.set(values.subarray(0, at));
  result.set(added, at);
  result.set(values.subarray(at + gone), at + added.length);
  return result as Same;
}

function splicedRows(table: FileTable, at: number, gone: number, lines: number[]): FileTable {
  checkSize(table.lines.length - gone + lines.length, table.columns.length);
  const columns = table.columns.map((column) => {
    const gaps = lines.map(() => gapIn(column));
    return withoutUnusedLevels({
      ...column,
      values: spliced(column.values, at, gone, gaps),
    } as Column);
  });
  return { ...table, columns, lines: spliced(table.lines, at, gone, lines) };
}

/** With the column of this name changed, or gone if `change` gives none. */
function changed(table: FileTable, name: string, change: (column: Column) => Column[]): FileTable {
  const at = table.columns.findIndex((column) => column.name === name);
  if (at < 0) throw new EditRefused(`There is no column “${name}”.`);
  const columns = table.columns.toSpliced(at, 1, ...change(table.columns[at]));
  if (columns.length < 2) throw new EditRefused("A model needs two columns.");
  if (columns.every(({ kind }) => kind === "text")) {
    throw new EditRefused("A model needs a column of numbers to explain.");
  }
  return { ...table, columns };
}

/** Throws `EditRefused` if the edit does not suit the table. */
export function applied(table: FileTable, edit: Edit): FileTable {
  const rows = table.lines.length;
  switch (edit.do) {
    case "write":
      return changed(table, edit.column, (column) => [
        written(column, rowsOf(table, edit.lines), edit.texts),
      ]);
    case "add rows": {
      const at = edit.above === undefined ? -1 : table.lines.indexOf(edit.above);
      return splicedRows(table, at < 0 ? rows : at, 0, edit.lines);
    }
    case "remove row":
      return splicedRows(table, rowsOf(table, [edit.line])[0], 1, []);
    case "add column":
      checkName(table, edit.column);
      checkSize(rows, table.columns.length + 1);
      return { ...table, columns: [...table.columns, blankColumn(edit.column, "number", rows)] };
    case "remove column":
      return changed(table, edit.column, () => []);
    case "rename":
      checkName(table, edit.name);
      return changed(table, edit.column, (column) => [{ ...column, name: edit.name }]);
    case "retype":
      return changed(table, edit.column, (column) => [retyped(column, edit.kind)]);
  }
}
