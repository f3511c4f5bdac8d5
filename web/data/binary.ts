/**
 * The codec's form for large tables: the length of its JSON in four bytes, that JSON, and then the contents of
 * its arrays in order, all little-endian. In the JSON an array is {"$": its type, "length": n}.
 */
import { type Bytes, PIECE_BYTES } from "./bytes.ts";
import { ARRAY_TYPES, type Dtype, decode, dtypeOf, encode } from "./codec.ts";
import { damaged, tooLarge, Unreadable } from "./format.ts";
import { nextTurn } from "./turns.ts";

const MOST_JSON_BYTES = 8_000_000;
const MOST_BYTES = 400_000_000;

export async function toBinary(value: object): Promise<Blob> {
  const arrays: Bytes[] = [];
  const json = encode(value, (array) => {
    arrays.push(array as Bytes);
    return { $: dtypeOf(array), length: array.length };
  });
  const text = new TextEncoder().encode(json);
  const parts: BlobPart[] = [Uint32Array.of(text.length), text];
  for (const array of arrays) {
    // Copying a large table at one go would hold the page up, so each column has its own turn.
    const isLarge = array.byteLength > PIECE_BYTES;
    if (isLarge) await nextTurn();
    parts.push(isLarge ? new Blob([array]) : array);
  }
  const packed = new Blob(parts);
  if (text.length > MOST_JSON_BYTES || packed.size > MOST_BYTES) {
    throw new Error("This work is too large to be saved.");
  }
  return packed;
}

/** The bytes are not trusted: no more is read than the JSON declares, and that has a limit. */
export async function fromBinary(stream: ReadableStream<Bytes>): Promise<unknown> {
  const reader = stream.getReader();
  let rest = new Uint8Array();
  async function fill(array: ArrayBufferView): Promise<void> {
    const target = new Uint8Array(array.buffer);
    for (let at = 0; at < target.length; ) {
      if (!rest.length) {
        const { value } = await reader.read();
        if (!value) throw damaged();
        rest = value;
      }
      const piece = rest.subarray(0, target.length - at);
      target.set(piece, at);
      at += piece.length;
      rest = rest.subarray(piece.length);
    }
  }
  try {
    const size = new Uint32Array(1);
    await fill(size);
    if (size[0] > MOST_JSON_BYTES) throw damaged();
    const text = new Uint8Array(size[0]);
    await fill(text);
    const arrays: ArrayBufferView[] = [];
    let room = MOST_BYTES;
    const value = decode(new TextDecoder().decode(text), ({ $, length }) => {
      if (typeof $ !== "string" || typeof length !== "number") return undefined;
      if (!Object.hasOwn(ARRAY_TYPES, $) || !Number.isInteger(length)) throw damaged();
      const Type = ARRAY_TYPES[$ as Dtype];
      room -= length * Type.BYTES_PER_ELEMENT;
      if (room < 0) throw tooLarge(MOST_BYTES);
      const array = new Type(length);
      arrays.push(array);
      return array;
    });
    for (const array of arrays) await fill(array);
    // Reaching the end is also what makes a decompressor verify its checksum.
    if (rest.length || !(await reader.read()).done) throw damaged();
    return value;
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged();
  } finally {
    reader.cancel().catch(() => {});
  }
}
