/** Finds one value in a figure's `result`, and writes it for a sentence. */
import { format } from "d3-format";
import { DASH, digits, listOf, short } from "../plot/format.ts";

type Fields = Record<string, unknown>;

/** `lasso.coef[Sepal.Width]` has three. */
const stepsOf = (path: string): string[] =>
  [...path.matchAll(/\[([^\]]*)\]|[^.[\]]+/g)].map(([bare, bracketed]) => bracketed ?? bare);

const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const choicesIn = (fields: Fields): string => `Choose from ${Object.keys(fields).join(", ")}.`;

/** A list's items depend on the data, so one that is not there is undefined, and no mistake. */
function itemOf(list: unknown[], step: string, names: unknown): unknown {
  if (step === "length") return list.length;
  if (/^-?\d+$/.test(step) && !list.some((item) => nameOf(item) === step)) {
    return list.at(Number(step));
  }
  if (list.some(isRecord)) return list.find((item) => nameOf(item) === step);
  return Array.isArray(names) && names.length === list.length ? list[names.indexOf(step)] : null;
}

const nameOf = (item: unknown): unknown =>
  isRecord(item) ? (item.name ?? item.method ?? item.assumption) : undefined;

/** Throws if no state of the figure could have a value at this path. */
export function lookUp(result: unknown, path: string): unknown {
  let [value, place] = [result, "result"];
  for (const step of stepsOf(path)) {
    if (value == null) return null;
    if (Array.isArray(value)) value = itemOf(value, step, (result as Fields).names);
    else if (!isRecord(value)) throw new Error(`${place} is one value, and has no "${step}".`);
    else if (Object.hasOwn(value, step)) value = value[step];
    else throw new Error(`${place} has no "${step}". ${choicesIn(value)}`);
    place = `${place}.${step}`;
  }
  const record = [value].flat().find(isRecord);
  if (record) throw new Error(`${place} has several parts. ${choicesIn(record)}`);
  return value;
}

const plainly = (number: number): string =>
  Number.isInteger(number) ? short(number) : digits(number, 3);

function numberFormat(specifier: string | null): (number: number) => string {
  try {
    return specifier ? format(specifier) : plainly;
  } catch {
    throw new Error(`The format "${specifier}" is not one such as .2f, .3r, .0% or ,d.`);
  }
}

/** `specifier` is d3-format's, and applies to numbers. Throws if it is no good. */
export function writer(specifier: string | null): (value: unknown) => string {
  const writeNumber = numberFormat(specifier);
  return function write(value: unknown): string {
    if (Array.isArray(value)) return listOf(value.map(write)) || "none";
    if (typeof value === "number") return Number.isFinite(value) ? writeNumber(value) : DASH;
    if (typeof value === "boolean") return value ? "yes" : "no";
    return value == null ? DASH : String(value);
  };
}
