/** Numbers as people read them: significant digits, a true minus sign, and a dash for none. */
import { format } from "d3-format";

export const DASH = "—";

const fixed = (digits: number, trim: boolean) => format(`,.${digits}${trim ? "~" : ""}r`);
const scientific = (digits: number, trim: boolean) => format(`.${digits - 1}${trim ? "~" : ""}e`);
const formats = new Map<string, (value: number) => string>();

const isPlain = (value: number): boolean =>
  !value || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e7);

function significant(
  value: number | null | undefined,
  digits: number,
  trim: boolean,
  mayBePlain = true,
): string {
  if (value == null || !Number.isFinite(value)) return DASH;
  if (value === 0) return "0";
  const size = Math.abs(value);
  const plain = mayBePlain && isPlain(value);
  // A whole number's last digits are never rounded away into false zeros.
  const shown = plain ? Math.max(digits, Math.floor(Math.log10(size)) + 1) : digits;
  const key = `${plain}${shown}${trim}`;
  const formatter = formats.get(key) ?? (plain ? fixed : scientific)(shown, trim);
  formats.set(key, formatter);
  return formatter(value).replace("e+", "e").replace("e-", "e−");
}

/** For readouts: trailing zeros stay, so that the width holds still. */
export const digits = (value: number | null | undefined, count = 4): string =>
  significant(value, count, false);

/** For prose and labels: as short as the value allows. */
export const short = (value: number | null | undefined, count = 3): string =>
  significant(value, count, true);

/** For an axis: if any value needs an exponent, they all get one. */
export const inOneNotation = (values: number[], count: number): string[] =>
  values.map((value) => significant(value, count, true, values.every(isPlain)));

export const whole = format(",d");

/** A share of 1. It reads 100% only if that is what it is. */
export function percent(share: number): string {
  const rounded = format(".0%")(share);
  return rounded === "100%" && share < 1 - 1e-12 ? "over 99%" : rounded;
}

export const capitalized = (words: string): string => words[0].toUpperCase() + words.slice(1);

const LIST = new Intl.ListFormat("en-GB");

/** "a, b and c". */
export const listOf = (items: string[]): string => LIST.format(items);

export const plural = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
