/**
 * JSON that keeps typed arrays. Each array is replaced by a mark, and the forms differ only in
 * where its numbers go: in the mark (text), beside the JSON (a message), or after it (binary.ts).
 */

/** By NumPy's names for them. */
export const ARRAY_TYPES = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint8: Uint8Array,
};

export type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;
export type Dtype = keyof typeof ARRAY_TYPES;
export type Mark = Record<string, unknown>;

const DTYPES = Object.keys(ARRAY_TYPES) as Dtype[];

export function dtypeOf(array: Numbers): Dtype {
  const dtype = DTYPES.find((name) => array instanceof ARRAY_TYPES[name]);
  if (!dtype) throw new TypeError(`A ${array.constructor.name} cannot be encoded.`);
  return dtype;
}

export const encode = (value: unknown, markOf: (array: Numbers) => Mark): string =>
  JSON.stringify(value, (_, item) => (ArrayBuffer.isView(item) ? markOf(item as Numbers) : item));

/** `arrayOf` sees every object, and gives undefined for one that is not a mark. */
export const decode = <Value>(json: string, arrayOf: (mark: Mark) => Numbers | undefined): Value =>
  JSON.parse(json, (_, item) =>
    typeof item === "object" && item ? (arrayOf(item) ?? item) : item,
  );

/** For snippets and the site's stored results. NaN is written as null. */
export const toText = (value: unknown): string =>
  encode(value, (array) => ({ $kind: ARRAY_TYPES[dtypeOf(array)].name, values: [...array] }));

export const fromText = <Value>(text: string): Value =>
  decode(text, ({ $kind, values }) => {
    if (!Array.isArray(values)) return undefined;
    const Type = Object.values(ARRAY_TYPES).find(({ name }) => name === $kind);
    return Type && new Type(values.map((number) => number ?? Number.NaN));
  });

/** For Python, whose end is views/bridge.py. The arrays travel beside the JSON, by number. */
export const toMessage = (value: unknown, numberOf: (array: Numbers) => number): string =>
  encode(value, (array) => ({ $array: numberOf(array) }));

export const fromMessage = <Value>(json: string, arrays: Numbers[]): Value =>
  decode(json, ({ $array }) => (typeof $array === "number" ? arrays[$array] : undefined));
