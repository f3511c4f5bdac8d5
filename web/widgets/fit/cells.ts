/** Blocks of cells, as spreadsheets copy and paste them. */
import { type Column, isNumeric } from "../../data/table.ts";
import { readNumber } from "../controls/typed-number.ts";
import { cellText, linesIn } from "../controls/typed-value.ts";

/** A spreadsheet would run a text that starts like this. */
const FORMULA = /^\s*[=+\-@]/;
/** Three cells may be one point's x, y and weight. */
const FEWEST_IN_A_ROW = 4;

function asWords(text: string): string {
  const isFormula = FORMULA.test(text) && Number.isNaN(Number(text));
  const inert = isFormula ? `'${text}` : text;
  return /["\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** The columns under their names, with tabs between. */
export function toTabbed(columns: Column[]): string {
  const cell = (column: Column, row: number): string =>
    isNumeric(column) ? cellText(column, row) : asWords(cellText(column, row));
  const rows = Array.from(columns[0].values, (_, row) => columns.map((each) => cell(each, row)));
  const header = columns.map(({ name }) => asWords(name));
  return [header, ...rows].map((cells) => `${cells.join("\t")}\n`).join("");
}

export interface Block {
  names?: string[];
  columns: Float64Array[];
  /** It is read as one column, but every line has a comma, or a space, that may part two. */
  mayBeTwo: boolean;
}

/**
 * Plain numbers with tabs between, perhaps under a row of names. Whatever else may be pasted is
 * for the file reader, which is a large download.
 */
export function plainBlock(text: string): Block | undefined {
  // In a single column, an empty line is a cell, which keeps those below it beside their partners.
  const lines = linesIn(text).filter((line) => line.trim() || !text.includes("\t"));
  const rows = lines.map((line) => line.split("\t"));
  const width = rows[0]?.length;
  if (!width || rows.some((row) => row.length !== width)) return undefined;
  const first = rows[0].map((cell) => cell.trim());
  const areNames = first.every((cell) => /^\p{L}/u.test(cell)) && new Set(first).size === width;
  const isOnEveryLine = (mark: RegExp): boolean =>
    lines.every((line) => !line.trim() || mark.test(line.trim()));
  const mayBeTwo = width === 1 && [/,/, /\s/].some(isOnEveryLine);
  if (mayBeTwo && areNames) return undefined;
  const body = rows.slice(areNames ? 1 : 0);
  const typed = body.map((row) => row.map(readNumber));
  if (!typed.length || typed.some((row) => row.some(({ doubt }) => doubt))) return undefined;
  // "1.250" beside "2,5" is more than a thousand.
  const uses = (mark: string): boolean =>
    body.some((row) => row.some((cell) => cell.includes(mark)));
  if (uses(",") && uses(".")) return undefined;
  return {
    names: areNames ? first : undefined,
    columns: first.map((_, j) => Float64Array.from(typed, (row) => row[j].value ?? Number.NaN)),
    mayBeTwo,
  };
}

/** Textbooks print x and y as two long rows. If these cells are such, the same as two columns. */
export function turnedUpright(text: string): string | undefined {
  const rows = linesIn(text).map((line) => line.split("\t"));
  if (rows.length !== 2) return undefined;
  const [xs, ys] = rows;
  const areNumbers = rows.every((row) => row.slice(1).every((cell) => /^[^\p{L}]*\d/u.test(cell)));
  if (!areNumbers || xs.length !== ys.length || xs.length < FEWEST_IN_A_ROW) return undefined;
  return xs.map((x, i) => `${x}\t${ys[i]}\n`).join("");
}
