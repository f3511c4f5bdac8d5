/** A table's values as people type them into a box, or paste them. */
import { type Column, isNumeric, levelText } from "../../data/table.ts";
import { DAY_MS } from "../../plot/days.ts";
import { dateText } from "../../plot/scales.ts";
import { readNumber, type Typed } from "./typed-number.ts";

const DATE = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?))?$/;

export function readValue(typed: string, isDate: boolean): Typed {
  if (!isDate || !typed.trim()) return readNumber(typed);
  const [, day, time = "00:00"] = DATE.exec(typed.trim()) ?? [];
  const date = new Date(`${day}T${time}Z`);
  // The 30th of February would be read as a day in March.
  if (day && date.toJSON()?.startsWith(day)) return { value: +date / DAY_MS };
  return { value: null, doubt: "Write a date as 2024-03-31" };
}

/** With every digit, so that what is copied out is the same data. */
export function valueText(value: number, isDate: boolean): string {
  if (Number.isNaN(value)) return "";
  return isDate ? dateText(value) : String(value);
}

export const cellText = (column: Column, row: number): string =>
  isNumeric(column)
    ? valueText(column.values[row] ?? Number.NaN, column.kind === "date")
    : levelText(column, column.values[row] ?? -1);

/** Say beside a box what is wrong with it, if anything is, and whether there was something. */
export function refuse(input: HTMLInputElement, doubt: string): boolean {
  input.setCustomValidity(doubt);
  input.ariaInvalid = String(!!doubt);
  if (doubt) input.reportValidity();
  return !!doubt;
}

/** A spreadsheet ends the last line too. */
export const linesIn = (text: string): string[] => text.replace(/[\r\n]+$/, "").split(/\r\n?|\n/);
