/** A table as pages give and get it: the `data` property of every widget. */
import { limitPassed } from "./limits.ts";
import { type Column, isNumeric, levelText, type Table, textColumn } from "./table.ts";

type Cell = number | string | boolean | Date | null | undefined;

/** What a page may set. */
export type Columns = Record<string, ArrayLike<Cell>>;

/** What a page reads. */
export type ColumnCopies = Record<string, Float64Array | (Date | null)[] | string[]>;

const DAY_MS = 86_400_000;

/** Cells cannot always show their kind (postcodes look like numbers), so a copy remembers it. */
const kindsOfCopies = new WeakMap<object, Column["kind"]>();

const isMissing = (cell: Cell): boolean => cell == null || cell === "" || Number.isNaN(cell);

const isWord = (cell: Cell): boolean => !isMissing(cell) && Number.isNaN(Number(cell));

function kindOf(cells: Cell[]): Column["kind"] {
  let [given, words] = [0, 0];
  for (const cell of cells) {
    if (!isMissing(cell)) given++;
    if (isWord(cell)) words++;
  }
  if (words * 2 > given) return "text";
  return cells.some((cell) => cell instanceof Date) ? "date" : "number";
}

function columnOf(name: string, cells: ArrayLike<Cell>): Column {
  const remembered = kindsOfCopies.get(cells);
  if (ArrayBuffer.isView(cells) && typeof cells[0] !== "bigint") {
    const values = new Float64Array(cells as ArrayLike<number>);
    return { name, kind: remembered === "time" ? "time" : "number", values };
  }
  const list = Array.from(cells);
  if (!remembered && list.every((cell) => typeof cell === "number")) {
    return { name, kind: "number", values: new Float64Array(list) };
  }
  const kind = remembered ?? kindOf(list);
  if (kind === "text") {
    const texts = list.map((cell) => (isMissing(cell) ? "" : String(cell)));
    return textColumn(name, texts);
  }
  const row = list.findIndex(isWord);
  if (row >= 0) {
    throw new Error(`data: row ${row + 1} of "${name}" is "${list[row]}", which is not a number.`);
  }
  const unit = kind === "date" ? DAY_MS : 1;
  const isBlank = (cell: Cell): boolean =>
    isMissing(cell) || (typeof cell === "string" && cell.trim() === "");
  const values = Float64Array.from(list, (cell) => (isBlank(cell) ? NaN : Number(cell) / unit));
  return { name, kind, values };
}

/** Check and copy what a page has set as `data`. */
export function fromColumns(data: Columns): Table {
  const shape = "data must be named columns, such as {x: [1, 2, 3], y: [2, 4, 7]}";
  // A list of lists could be rows or columns, and the two give different fits.
  if (Array.isArray(data)) throw new Error(`${shape}, and not a list.`);
  const entries = typeof data === "object" && data ? Object.entries(data) : [];
  if (!entries.length || entries.some(([, v]) => typeof v !== "object" || !(v?.length >= 0))) {
    throw new Error(`${shape}.`);
  }
  const [first, { length: rows }] = entries[0];
  const limit = limitPassed(rows, entries.length);
  if (limit) throw new Error(`data has more than ${limit}, the limit.`);
  for (const [name, { length }] of entries) {
    if (length !== rows) {
      throw new Error(`data: "${name}" has ${length} values, but "${first}" has ${rows}.`);
    }
  }
  const columns = entries.map(([name, cells]) => columnOf(name, cells));
  for (const { name, values } of columns.filter(isNumeric)) {
    const row = Math.max(values.indexOf(Infinity), values.indexOf(-Infinity));
    if (row >= 0) throw new Error(`data: row ${row + 1} of "${name}" is infinite.`);
  }
  return { columns };
}

function copyOf(column: Column): ColumnCopies[string] {
  if (column.kind === "text") {
    const levels = Array.from(column.ends, (_, level) => levelText(column, level));
    return Array.from(column.values, (level) => levels[level] ?? "");
  }
  if (column.kind !== "date") return column.values.slice();
  return Array.from(column.values, (days) =>
    Number.isNaN(days) ? null : new Date(Math.round(days * DAY_MS)),
  );
}

/** Copies that `fromColumns` turns back into the same columns. */
export function toColumns({ columns }: Table): ColumnCopies {
  return Object.fromEntries(
    columns.map((column) => {
      const copy = copyOf(column);
      kindsOfCopies.set(copy, column.kind);
      return [column.name, copy];
    }),
  );
}
