/**
 * Plain data as bytes: the length of its JSON in four bytes, that JSON, and then the contents of
 * its arrays in order, all little-endian. In the JSON an array is {"$": its type, "length": n}.
 */
const TYPES = { float64: Float64Array, int32: Int32Array, uint8: Uint8Array };
const MOST_JSON_BYTES = 8_000_000;
const MOST_BYTES = 400_000_000;
/** Small enough that compressing a piece never holds the page up, nor expanding one fills it. */
const PIECE = 1 << 16;

type Bytes = Uint8Array<ArrayBuffer>;

/** Saved work that cannot be opened. The message finishes a sentence that names what it is. */
export class Unreadable extends Error {}

export const damaged = (): Unreadable => new Unreadable("is damaged or cut short.");

const oversized = (): Unreadable =>
  new Unreadable(`holds more than the limit of ${MOST_BYTES / 1e6} MB once unpacked.`);

export async function pack(value: object): Promise<Blob> {
  const arrays: Bytes[] = [];
  const json = JSON.stringify(value, (_, item) => {
    if (!ArrayBuffer.isView(item)) return item;
    const [$] = Object.entries(TYPES).find(([, Type]) => item instanceof Type) ?? [];
    arrays.push(item as Bytes);
    return { $, length: (item as Bytes).length };
  });
  const text = new TextEncoder().encode(json);
  const parts: BlobPart[] = [Uint32Array.of(text.length), text];
  for (const array of arrays) {
    const copy = array.byteLength > PIECE ? new Blob([array]) : undefined;
    // Copying a large table at one go would hold the page up, so it gets a turn after each column.
    await copy?.slice(0, 1).arrayBuffer();
    parts.push(copy ?? array);
  }
  const packed = new Blob(parts);
  if (text.length > MOST_JSON_BYTES || packed.size > MOST_BYTES) {
    throw new Error("This work is too large to be saved.");
  }
  return packed;
}

/** The bytes are not trusted: no more is read than the JSON declares, and that has a limit. */
export async function unpack(stream: ReadableStream<Bytes>): Promise<unknown> {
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
    const value = JSON.parse(new TextDecoder().decode(text), (_, item) => {
      if (item?.$ === undefined) return item;
      if (!Object.hasOwn(TYPES, item.$) || !Number.isInteger(item.length)) throw damaged();
      const Type = TYPES[item.$ as keyof typeof TYPES];
      room -= item.length * Type.BYTES_PER_ELEMENT;
      if (room < 0) throw oversized();
      return arrays[arrays.push(new Type(item.length)) - 1];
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

/** A blob as a stream of small pieces. `onProgress` may throw to stop it. */
export function piecesOf(blob: Blob, onProgress?: (done: number) => void): ReadableStream<Bytes> {
  let at = 0;
  return new ReadableStream({
    async pull(controller) {
      if (at >= blob.size) return controller.close();
      onProgress?.(at / blob.size);
      const piece = blob.slice(at, at + PIECE);
      at += PIECE;
      controller.enqueue(new Uint8Array(await piece.arrayBuffer()));
    },
  });
}
