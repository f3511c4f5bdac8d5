/** A number as people type it, with a point or a comma for its decimals. It is never guessed at. */

export interface Typed {
  /** Null if the box is empty, or if there is a `doubt`. */
  value: number | null;
  doubt?: string;
  /** The doubt is not about how a value is spelt: the text may well be a word. */
  isNoNumber?: boolean;
}

const PLAIN = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const COMMA_OR_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;
/** Thousands in threes with one mark between them, and then perhaps decimals after another. */
const GROUPED = /^[-+]?[1-9]\d{0,2}(?<mark>[,. '’])\d{3}(\k<mark>\d{3})*(?!\k<mark>)([.,]\d*)?$/;

export function readNumber(typed: string): Typed {
  const text = typed.trim().replaceAll("−", "-").replace(/\s/g, " ");
  if (!text) return { value: null };
  if (COMMA_OR_THOUSANDS.test(text)) {
    return { value: null, doubt: `Write ${text.replace(",", "")} or ${text.replace(",", ".")}` };
  }
  const mark = PLAIN.test(text) ? undefined : GROUPED.exec(text)?.groups?.mark;
  const digits = mark ? text.replaceAll(mark, "") : text;
  const value = PLAIN.test(digits) ? Number(digits.replace(",", ".")) : Number.NaN;
  return Number.isFinite(value)
    ? { value }
    : { value: null, doubt: "Not understood", isNoNumber: true };
}
