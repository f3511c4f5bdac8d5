/** Questions to the Python behind one widget, whose end is fitscope/notebook/server.py. */
import { ARRAY_TYPES, type Dtype, decode, fromMessage, type Numbers } from "../data/codec.ts";
import type { Table } from "../data/table.ts";
import type { OnProgress, Packed } from "../runtime/bridge.ts";

/** JSON with the types of its arrays, whose bytes travel beside it. */
export interface Parcel {
  json: string;
  dtypes: Dtype[];
}

/** With `done`, it is only news of progress, and any parcel is a partial reply. */
export interface Answer extends Partial<Parcel> {
  id: string;
  done?: number;
  error?: string;
}

interface Asked {
  resolve(packed: Packed): void;
  reject(error: Error): void;
  onProgress?: OnProgress;
  /** The figure lacks something until this is answered. */
  isAwaited: boolean;
}

interface WholeTable {
  version: number;
  /** The table's JSON, and those of its arrays that the asker lacks. */
  outline: string;
  arrays: Record<string, Numbers>;
}

/** Jupyter's server hangs up on a message of over 10 MB. */
const PIECE_BYTES = 4_000_000;

/** Those that are open, by id. The last is the one in use, and the likeliest to be alive. */
export const kernels = new Map<string, Kernel>();

/** Every view of a widget hears every answer, even one in another tab. */
export const uniqueId = (): string => Math.random().toString(36).slice(2);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** A copy, since a part of a message may not be aligned for its type. */
const arrayOf = (dtype: Dtype, bytes: ArrayBufferView): Numbers =>
  new ARRAY_TYPES[dtype](bytesOf(bytes).slice().buffer);

export const opened = ({ json, dtypes }: Parcel, buffers: ArrayBufferView[]): Packed => [
  json,
  ...dtypes.map((dtype, place) => arrayOf(dtype, buffers[place])),
];

export class Kernel {
  readonly id = uniqueId();
  /** The kernel names an array by its type and contents. One that it has need not be sent. */
  readonly names = new WeakMap<Numbers, string>();
  private readonly asked = new Map<string, Asked>();

  /** `onTraffic` hears of each question and answer, and whether any answer is still awaited. */
  constructor(
    private readonly send: (question: object, buffers: ArrayBuffer[]) => void,
    private readonly onTraffic?: (isWaiting: boolean) => void,
  ) {
    this.use();
  }

  use(): void {
    kernels.delete(this.id);
    kernels.set(this.id, this);
  }

  /** The question's `arrays` go end to end, as one run of bytes. */
  async ask(question: object, arrays: Numbers[] = [], onProgress?: OnProgress): Promise<Packed> {
    const bytes = new Uint8Array(arrays.reduce((sum, { byteLength }) => sum + byteLength, 0));
    let end = 0;
    for (const array of arrays) {
      bytes.set(bytesOf(array), end);
      end += array.byteLength;
    }
    const id = uniqueId();
    let start = 0;
    for (; end - start > PIECE_BYTES; start += PIECE_BYTES) {
      await this.post({ id, kind: "piece" }, bytes.slice(start, start + PIECE_BYTES));
    }
    return this.post({ id, ...question }, bytes.slice(start), onProgress);
  }

  receive({ id, done, error, json, dtypes = [] }: Answer, buffers: ArrayBufferView[] = []): void {
    const asked = this.asked.get(id);
    if (!asked) return;
    const packed = json === undefined ? undefined : opened({ json, dtypes }, buffers);
    if (done !== undefined) asked.onProgress?.(done, packed);
    else if (packed) asked.resolve(packed);
    else asked.reject(new Error(error));
    if (done === undefined) this.asked.delete(id);
    this.tellOfTraffic();
  }

  /**
   * A value from JSON in which each array is marked with its name. Those that are neither among
   * `known` nor in `sent` are asked for. `known` is left with just this value's arrays.
   */
  async unpack<Value>(
    json: string,
    known: Map<string, Numbers>,
    sent: Record<string, ArrayBufferView> = {},
  ): Promise<Value> {
    const names = new Set<string>();
    decode(json, ({ $array }) => void (typeof $array === "string" && names.add($array)));
    for (const name of known.keys()) if (!names.has(name)) known.delete(name);
    for (const name of names) {
      if (known.has(name)) continue;
      const dtype = name.split(":")[0] as Dtype;
      const array = sent[name]
        ? arrayOf(dtype, sent[name])
        : (await this.ask({ kind: "array", name }))[1];
      known.set(name, array);
    }
    for (const [name, array] of known) this.names.set(array, name);
    return decode(json, ({ $array }) => known.get($array as string));
  }

  /** What no notebook saves. `known` is left with just its arrays. */
  async wholeTable(known: Map<string, Numbers>): Promise<{ version: number; table: Table }> {
    const [json, ...sent] = await this.ask({ kind: "table", known: [...known.keys()] });
    const { version, outline, arrays } = fromMessage<WholeTable>(json, sent);
    for (const [name, array] of Object.entries(arrays)) known.set(name, array);
    return { version, table: await this.unpack(outline, known) };
  }

  close(): void {
    kernels.delete(this.id);
    for (const { reject } of this.asked.values()) reject(new Error("Its widget was closed."));
    this.asked.clear();
  }

  private post(
    question: { id: string; kind?: string },
    bytes: Uint8Array<ArrayBuffer>,
    onProgress?: OnProgress,
  ): Promise<Packed> {
    return new Promise((resolve, reject) => {
      this.send(question, bytes.length ? [bytes.buffer] : []);
      // An export has no kernel to send the whole table, and its figure is complete without that.
      const isAwaited = question.kind !== "table";
      this.asked.set(question.id, { resolve, reject, onProgress, isAwaited });
      this.tellOfTraffic();
    });
  }

  private tellOfTraffic(): void {
    this.onTraffic?.([...this.asked.values()].some(({ isAwaited }) => isAwaited));
  }
}
