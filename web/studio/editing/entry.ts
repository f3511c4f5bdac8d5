/** The edits that typing in a cell, or pasting a block there, comes to. */
import type { Column } from "../../data/table.ts";
import { linesIn } from "../../widgets/controls/typed-value.ts";
import { type Edit, type FileTable, isTyped } from "../state/work.ts";
import { EditRefused, type Kind, readAs } from "./columns.ts";
import { newLines } from "./edits.ts";

/** The row of the columns' names. */
export const NAMES = -1;

/** Where a block goes: its first row, and the columns from its first rightwards. */
export interface Corner {
  row: number;
  columns: Column[];
}

const LIKE_A_NUMBER = /^[-+−<>≤≥~.,(\p{Sc}\s]*\d/u;
const DECIMAL_COMMA = /^[-+−]?(\d*,(\d{1,2}|\d{4,})|0,\d+)$/;
const POINT_OR_THOUSANDS = /^[-+−]?[1-9]\d{0,2}\.\d{3}$/;

/** The cells that a spreadsheet has copied. */
export function blockIn(text: string): string[][] {
  const block = linesIn(text).map((line) => line.split("\t").map((cell) => cell.trim()));
  if (block.some((cells) => cells.some((cell) => cell.startsWith('"')))) {
    throw new EditRefused("Some of the cells are in quotation marks.");
  }
  return block;
}

/** Whether lines of one cell each, such as `1,2` or `1 200`, may as well be several columns. */
export function mayBeSeveralColumns(block: string[][]): boolean {
  if (block.length < 2 || block.some((cells) => cells.length > 1)) return false;
  const lines = block.flat().filter(Boolean);
  const isOnEveryLine = (mark: RegExp): boolean => lines.every((line) => mark.test(line));
  return lines.some((line) => /\d/.test(line)) && [/,/, /;/, /\s/].some(isOnEveryLine);
}

export const hasDecimalComma = (text: string): boolean => DECIMAL_COMMA.test(text);

/** 1,250 as 1.250, for when its comma is known not to mark thousands. */
export const withDecimalPoint = (text: string): string =>
  text.replace(/^([-+−]?\d+),(\d{3})$/, "$1.$2");

export function unusedName(taken: string[]): string {
  let number = taken.length + 1;
  while (taken.includes(`column ${number}`)) number++;
  return `column ${number}`;
}

/** An empty column takes the kind of its first cells. A mistyped number does not make it text. */
function kindOf(texts: string[]): Kind {
  const suits = (kind: "number" | "date" | "time"): boolean =>
    texts.every((text) => !readAs(kind, text).doubt);
  const kind = (["number", "date", "time"] as const).find(suits);
  return kind ?? (texts.some((text) => LIKE_A_NUMBER.test(text)) ? "number" : "text");
}

/** Beside 0,125 the comma of 1,250 is a decimal one, and the point of 1.250 may not be. */
function withCommasSettled(texts: string[]): string[] {
  const example = texts.find(hasDecimalComma);
  if (!example) return texts;
  const unclear = texts.find((text) => POINT_OR_THOUSANDS.test(text));
  if (unclear) throw new EditRefused(`“${unclear}” is unclear beside “${example}”.`);
  return texts.map(withDecimalPoint);
}

function startsWithNames(table: FileTable, row: number, [first, ...rest]: string[][]): boolean {
  const hasNumbers = (cells: string[]): boolean => cells.some((cell) => LIKE_A_NUMBER.test(cell));
  if (row === NAMES) return !rest.length || !hasNumbers(first);
  return !table.lines.length && !hasNumbers(first) && rest.some(hasNumbers);
}

/** As in a spreadsheet, a block covers the cells below and to the right of its corner. */
export function entering(table: FileTable, corner: Corner, block: string[][]): Edit[] {
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 0);
  if (width > corner.columns.length && !isTyped(table)) {
    throw new EditRefused(
      `There is room here for ${corner.columns.length} of these ${width} columns.`,
    );
  }
  const hasNames = startsWithNames(table, corner.row, block);
  const [names, body] = hasNames ? [block[0], block.slice(1)] : [[], block];
  const top = Math.max(0, corner.row);
  const kept = [...table.lines.subarray(top, top + body.length)];
  const added = newLines(table, body.length - kept.length);
  const lines = [...kept, ...added];
  const edits: Edit[] = added.length ? [{ do: "add rows", lines: added }] : [];
  const taken = table.columns.map(({ name }) => name);
  for (let j = 0; j < width; j++) {
    const old = corner.columns.at(j);
    const column = names[j] || old?.name || unusedName(taken);
    if (!old) edits.push({ do: "add column", column });
    else if (column !== old.name) edits.push({ do: "rename", column: old.name, name: column });
    if (!old) taken.push(column);
    if (!body.length) continue;
    const texts = body.map((cells) => cells[j] ?? "");
    const isOpen = !old || (old.kind === "number" && old.values.every(Number.isNaN));
    const kind = isOpen ? kindOf(texts) : old.kind;
    if (isOpen && kind !== "number") edits.push({ do: "retype", column, kind });
    edits.push({
      do: "write",
      column,
      lines,
      texts: kind === "number" ? withCommasSettled(texts) : texts,
    });
  }
  return edits;
}
