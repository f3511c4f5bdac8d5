/** A table of named columns. Nothing here is changed once made: an edit gives a new table. */
import { DAY_MS } from "../plot/days.ts";
import type { Preview } from "./sample.ts";

export interface NumberColumn {
  name: string;
  /** NaN stands for a missing value. */
  values: Float64Array;
  /** The values are days since 1970, and are shown as dates. */
  dates?: boolean;
}

export interface TextColumn {
  name: string;
  values: string[];
}

export type Column = NumberColumn | TextColumn;

/** What generated a synthetic example: a plane or a curve, plus noise of this deviation. */
export interface Truth {
  intercept?: number;
  coef?: Float64Array;
  curve_x?: Float64Array;
  curve_y?: Float64Array;
  noise?: number;
}

export interface Dataset {
  columns: Column[];
  truth?: Truth;
  credit?: string;
  /** What was unexpected in reading its file, such as a word among numbers. */
  notes?: string[];
  /** Why rows that hold NaN are left out, if not "for a missing value". */
  gaps?: string;
  /** The built-in example that this is, while it is unedited. */
  example?: string;
  /** Results that were computed ahead for exactly these values. */
  previews?: Preview[];
  /** Shared by a table and its edits, so that a figure can tell an edit from new data. */
  origin?: object;
}

type Cell = number | string | boolean | Date | null | undefined;

/** The `data` property of every widget. */
export type Columns = Record<string, ArrayLike<Cell>>;

export const LIMITS = { rows: 1_000_000, columns: 2_000, cells: 20_000_000 };

export const isNumeric = (column: Column): column is NumberColumn =>
  column.values instanceof Float64Array;

const isMissing = (cell: Cell): boolean => cell == null || cell === "" || Number.isNaN(cell);

function columnOf(name: string, cells: ArrayLike<Cell>): Column {
  const typed = ArrayBuffer.isView(cells) && typeof cells[0] !== "bigint";
  const list = typed ? [] : Array.from(cells);
  if (list.every((cell) => typeof cell === "number")) {
    return { name, values: new Float64Array(cells as ArrayLike<number>) };
  }
  const isWord = (cell: Cell): boolean => !isMissing(cell) && Number.isNaN(Number(cell));
  const words = list.filter(isWord).length;
  if (words * 2 > list.filter((cell) => !isMissing(cell)).length) {
    return { name, values: list.map((cell) => (isMissing(cell) ? "" : String(cell))) };
  }
  if (words) {
    const row = list.findIndex(isWord);
    throw new Error(`data: row ${row + 1} of "${name}" is "${list[row]}", which is not a number.`);
  }
  const dates = list.some((cell) => cell instanceof Date);
  const number = (cell: Cell): number =>
    isMissing(cell) || String(cell).trim() === ""
      ? Number.NaN
      : Number(cell) / (dates ? DAY_MS : 1);
  return { name, values: Float64Array.from(list, number), ...(dates && { dates }) };
}

/** Check and copy what a page has set as `data`. */
export function fromColumns(data: Columns): Dataset {
  const entries = typeof data === "object" && data ? Object.entries(data) : [];
  if (!entries.length || entries.some(([, v]) => typeof v !== "object" || !(v?.length >= 0))) {
    throw new Error("data must be named columns, such as {x: [1, 2, 3], y: [2, 4, 7]}.");
  }
  const [first, { length: rows }] = entries[0];
  const size = { rows, columns: entries.length, cells: rows * entries.length };
  for (const [what, limit] of Object.entries(LIMITS)) {
    if (size[what as keyof typeof size] > limit) {
      throw new Error(`data has more than ${limit.toLocaleString("en")} ${what}, the limit.`);
    }
  }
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

export const toColumns = ({ columns }: Dataset): Record<string, Float64Array | string[]> =>
  Object.fromEntries(columns.map(({ name, values }) => [name, values.slice()]));

export const originOf = (table: Dataset): object => table.origin ?? table.columns;
