/** Plain data at rest: JSON that keeps typed arrays, and their NaNs. */
import { isNumbers, type Numbers } from "./wire.ts";

const KINDS = { Float64Array, Float32Array, Int32Array, Uint8Array };

// Single precision is only ever drawn, so six digits of it are plenty.
const listOf = (array: Numbers): number[] =>
  Array.from(array, (value) => (array instanceof Float32Array ? +value.toPrecision(6) : value));

export function store(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    isNumbers(item) ? { $kind: item.constructor.name, values: listOf(item) } : item,
  );
}

export function restore<Value>(json: string): Value {
  return JSON.parse(json, (_, item) => {
    if (!Object.hasOwn(KINDS, item?.$kind)) return item;
    const values = (item.values as (number | null)[]).map((value) => value ?? Number.NaN);
    return new KINDS[item.$kind as keyof typeof KINDS](values);
  });
}
