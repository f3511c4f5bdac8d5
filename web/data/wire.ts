/** Plain data on its way to and from Python: JSON, with its typed arrays carried beside it. */

export type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;

export const isNumbers = (value: unknown): value is Numbers => ArrayBuffer.isView(value);

export function pack(value: unknown, idOf: (array: Numbers) => number): string {
  return JSON.stringify(value, (_, item) => (isNumbers(item) ? { $array: idOf(item) } : item));
}

export function unpackReply<Reply>(json: string, arrays: Numbers[]): Reply {
  return JSON.parse(json, (_, item) => (item?.$array === undefined ? item : arrays[item.$array]));
}
