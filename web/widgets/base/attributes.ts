/** Read attributes, with errors that name the attribute and quote its value. */
import { Refusal } from "../../runtime/backend.ts";

function reject(name: string, value: unknown, wanted: string): never {
  throw new Refusal(`The ${name} attribute is "${value}", but must be ${wanted}.`);
}

const isAbsent = (value: unknown): value is null | undefined => value == null;

export function oneOf<Word extends string>(
  name: string,
  value: unknown,
  words: readonly Word[],
): Word | undefined {
  if (isAbsent(value)) return undefined;
  const word = words.find((candidate) => candidate === String(value).trim().toLowerCase());
  return word ?? reject(name, value, `one of ${words.join(", ")}`);
}

/** Present or "true" is on, "false" is off, and absent leaves the choice to the widget. */
export function flag(name: string, value: unknown): boolean | undefined {
  if (value === "" || value === name) return true;
  const word = oneOf(name, value, ["true", "false"]);
  return word && word === "true";
}

/** A flag's value for drawing, where a bad one has been reported already. */
export const isOn = (value: unknown, byDefault = false): boolean =>
  isAbsent(value) ? byDefault : String(value).trim().toLowerCase() !== "false";

interface Range {
  min?: number;
  max?: number;
  whole?: boolean;
}

export function numberIn(
  name: string,
  value: unknown,
  { min = 0, max = Number.MAX_VALUE, whole = false }: Range = {},
): number | undefined {
  if (isAbsent(value)) return undefined;
  const number = value === "" ? Number.NaN : Number(value);
  if (number >= min && number <= max && (!whole || Number.isInteger(number))) return number;
  const range = max < Number.MAX_VALUE ? `from ${min} to ${max}` : `of at least ${min}`;
  return reject(name, value, `a ${whole ? "whole " : ""}number ${range}`);
}

export const wordsIn = (value: string | null | undefined): string[] =>
  value?.toLowerCase().match(/[^\s,]+/g) ?? [];

/** What an attribute or its property may hold before it is checked. */
export type Flag = boolean | string | null;
export type Numeric = number | string | null;
