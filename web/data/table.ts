/** A table of named columns. Nothing here is changed once made: an edit gives a new table. */

/** Dates are days since 1970 and times are hours since midnight. NaN is a missing value. */
export interface NumberColumn {
  name: string;
  kind: "number" | "date" | "time";
  values: Float64Array;
}

/**
 * Each value is the number of a level, or −1 if it is missing. The levels are UTF-8, end to end in
 * `text`, so that a million of them are stored, or sent to Python, as two arrays.
 */
export interface TextColumn {
  name: string;
  kind: "text";
  values: Int32Array;
  text: Uint8Array;
  ends: Int32Array;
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

/** A model that Python holds, whose features and response are a table's columns of numbers. */
export interface Described {
  /** What a request sends in place of those columns. The ones that no figure draws are empty. */
  model: object;
  rows: number;
  spellOut(): Promise<NumberColumn[]>;
}

export interface Table {
  columns: Column[];
  truth?: Truth;
  credit?: string;
  /** What a reader is shown for a column whose name is a code. */
  titles?: Record<string, string>;
  /** What was unexpected in reading its file, such as an encoding that had to be guessed. */
  notes?: string[];
  /** What reading its file did to the rows or the values, such as leaving out a total. */
  changes?: string[];
  /** Columns of numbers that are no variables, such as a row counter, each with what it is. */
  asides?: [name: string, role: string][];
  /** Why rows that hold NaN are left out, if not "for a missing value". */
  gaps?: string;
  /** Its rows are listed by names that it no longer holds. */
  alphabetical?: boolean;
  /** The built-in example that this is, while it is unedited. */
  example?: string;
  /** Shared by a table and its edits, which tells an edit from new data. */
  origin?: object;
  described?: Described;
}

export const MISSING_LEVEL = -1;

export const isNumeric = (column: Column): column is NumberColumn => column.kind !== "text";

export const rowCount = ({ columns }: Table): number => columns[0]?.values.length ?? 0;

export const originOf = (table: Table): object => table.origin ?? table.columns;

/** The table with the values of every column, which for a described one have to be fetched. */
export async function spelledOut(table: Table): Promise<Table> {
  const { described, ...rest } = table;
  if (!described) return table;
  const text = table.columns.filter((column) => !isNumeric(column));
  return { ...rest, columns: [...(await described.spellOut()), ...text] };
}

/** Further levels are names, and may repeat: finding the repeats in a million takes a second. */
const MOST_CATEGORIES = 10_000;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const levelText = ({ text, ends }: TextColumn, level: number): string =>
  level < 0 ? "" : decoder.decode(text.subarray(ends[level - 1] ?? 0, ends[level]));

function packed(levels: string[]): Pick<TextColumn, "text" | "ends"> {
  const joined = levels.join("");
  // In ASCII a character is a byte, so the levels need not be encoded one at a time.
  const isAscii = !/\P{ASCII}/u.test(joined);
  const text = isAscii ? encoder.encode(joined) : new Uint8Array(3 * joined.length);
  const ends = new Int32Array(levels.length);
  let end = 0;
  levels.forEach((level, at) => {
    end += isAscii ? level.length : encoder.encodeInto(level, text.subarray(end)).written;
    ends[at] = end;
  });
  return { text: text.slice(0, end), ends };
}

/** Levels are numbered in the order that they first appear. An empty cell is missing. */
export function textColumn(name: string, cells: string[]): TextColumn {
  const levels: string[] = [];
  const known = new Map([["", MISSING_LEVEL]]);
  const values = new Int32Array(cells.length);
  cells.forEach((cell, row) => {
    let level = known.get(cell);
    if (level === undefined) {
      level = levels.length;
      levels.push(cell);
      if (level < MOST_CATEGORIES) known.set(cell, level);
    }
    values[row] = level;
  });
  return { name, kind: "text", values, ...packed(levels) };
}

const asTexts = new WeakMap<Float64Array, TextColumn>();

/** A column as categories. The same values give the same arrays, which cross to Python once. */
export function asText(column: Column): TextColumn {
  if (!isNumeric(column)) return column;
  const { name, values } = column;
  const cell = (value: number): string => (Number.isNaN(value) ? "" : String(value));
  const known = asTexts.get(values) ?? textColumn(name, Array.from(values, cell));
  asTexts.set(values, known);
  return { ...known, name };
}
