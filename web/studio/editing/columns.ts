/** Typed text as a column's values. Text that does not suit its column is refused, never dropped. */
import {
  type Column,
  levelText,
  MISSING_LEVEL,
  type TextColumn,
  textColumn,
} from "../../data/table.ts";
import type { Typed } from "../../widgets/controls/typed-number.ts";
import { cellText as exactText, readValue } from "../../widgets/controls/typed-value.ts";
import { cellText } from "../state/work.ts";

export type Kind = Column["kind"];

export const HOLDS: Record<Kind, string> = {
  number: "numbers",
  text: "categories",
  date: "dates",
  time: "times",
};

/** Why an edit was not made. `column` is set if the text would do as a category of that column. */
export class EditRefused extends Error {
  constructor(
    message: string,
    readonly column?: string,
  ) {
    super(message);
  }
}

const TIME = /^(\d+):([0-5]\d)(?::([0-5]\d))?$/;
const GAP = /^(#?n\/a|na|nan|null)$/i;
/** Beyond this many, levels are names, and a typed one is not looked for among them. */
const MOST_SEARCHED = 10_000;

export function readAs(kind: Exclude<Kind, "text">, text: string): Typed {
  if (!text || GAP.test(text)) return { value: null };
  if (kind !== "time") return readValue(text, kind === "date");
  const [, hours, minutes, seconds = 0] = TIME.exec(text) ?? [];
  if (!hours) return { value: null, doubt: "Write a time as 14:05" };
  return { value: (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)) / 3600 };
}

/** A cell as it would be typed, with every digit. */
export const typedText = (column: Column, row: number): string =>
  column.kind === "time" ? cellText(column, row) : exactText(column, row);

export const gapIn = ({ kind }: Column): number => (kind === "text" ? MISSING_LEVEL : Number.NaN);

export function filledCount({ kind, values }: Column): number {
  let count = 0;
  for (const value of values) if (kind === "text" ? value >= 0 : !Number.isNaN(value)) count++;
  return count;
}

export function blankColumn(name: string, kind: Kind, rows: number): Column {
  if (kind !== "text") return { name, kind, values: new Float64Array(rows).fill(Number.NaN) };
  return { ...textColumn(name, []), values: new Int32Array(rows).fill(MISSING_LEVEL) };
}

/** As in a file, case keeps apart symbols (mW, MW) and genotypes (AaBb, aabb), but not words. */
function spellingKey(text: string): string {
  const spaced = text.normalize().replace(/\s+/g, " ");
  const folded = spaced.toLowerCase().replace(/\.$/, "");
  const isWord = folded === "no" || (/\p{L}{3}/u.test(folded) && !/^((\w)\2\W?)+$/.test(folded));
  return isWord ? folded : spaced;
}

/** Text that no cell holds any longer must not travel on in a link or a file. */
export function withoutUnusedLevels(column: Column): Column {
  if (column.kind !== "text") return column;
  const isUsed = new Uint8Array(column.ends.length);
  for (const level of column.values) if (level >= 0) isUsed[level] = 1;
  if (!isUsed.includes(0)) return column;
  const [text, ends, places] = [column.text.slice(), column.ends.slice(), column.ends.slice()];
  let [count, end] = [0, 0];
  isUsed.forEach((used, level) => {
    if (!used) return;
    const [from, to] = [column.ends[level - 1] ?? 0, column.ends[level]];
    text.copyWithin(end, from, to);
    end += to - from;
    ends[count] = end;
    places[level] = count++;
  });
  const values = column.values.map((level) => (level < 0 ? level : places[level]));
  return { ...column, values, text: text.slice(0, end), ends: ends.slice(0, count) };
}

/** A new category goes last, so the baseline stays what it was. */
function withCategories(column: TextColumn, rows: number[], texts: string[]): Column {
  const count = column.ends.length;
  const known = new Map([["", MISSING_LEVEL]]);
  // One cell is cheap to look up, and must be able to respell a category that it alone holds.
  const isAlone = (level: number): boolean =>
    column.values.indexOf(level) === column.values.lastIndexOf(level);
  const replaced = rows.length === 1 ? column.values[rows[0]] : MISSING_LEVEL;
  for (let level = 0; level < Math.min(count, MOST_SEARCHED); level++) {
    if (level !== replaced || !isAlone(level))
      known.set(spellingKey(levelText(column, level)), level);
  }
  const added: string[] = [];
  const values = column.values.slice();
  texts.forEach((text, i) => {
    const key = spellingKey(text);
    const level = known.get(key) ?? count + added.push(text) - 1;
    known.set(key, level);
    values[rows[i]] = level;
  });
  const more = textColumn(column.name, added);
  const text = new Uint8Array(column.text.length + more.text.length);
  text.set(column.text);
  text.set(more.text, column.text.length);
  const ends = new Int32Array(count + added.length);
  ends.set(column.ends);
  ends.set(
    more.ends.map((end) => end + column.text.length),
    count,
  );
  return withoutUnusedLevels({ ...column, values, text, ends });
}

export function written(column: Column, rows: number[], texts: string[]): Column {
  if (column.kind === "text") return withCategories(column, rows, texts);
  const { name, kind } = column;
  const values = column.values.slice();
  texts.forEach((text, i) => {
    const { value, doubt, isNoNumber } = readAs(kind, text);
    values[rows[i]] = value ?? Number.NaN;
    if (!doubt) return;
    const cell = `“${text.slice(0, 40)}” (${name}, row ${(rows[i] + 1).toLocaleString("en")})`;
    if (isNoNumber) throw new EditRefused(`${cell} is not a number.`, name);
    throw new EditRefused(`${cell} is unclear. ${doubt}.`);
  });
  return { ...column, values };
}

/** The same cells as another kind, if every one of them suits it. */
export function retyped(column: Column, kind: Kind): Column {
  if (kind === column.kind) return column;
  const rows = [...column.values.keys()];
  const texts = rows.map((row) => typedText(column, row));
  return written(blankColumn(column.name, kind, rows.length), rows, texts);
}
