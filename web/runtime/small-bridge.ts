/** JavaScript's end of small_bridge.py. The worker, the build and the tests share it. */
import type { MicroPython } from "@micropython/micropython-webassembly-pyscript";
import { decode, dtypeOf, encode, type Numbers, toMessage } from "../data/codec.ts";
import type { Packed, Request } from "./bridge.ts";

export const SMALL_LIBRARY = "/lib";

/** `sources` has the text of each Python file, by its path from the library's folder. */
export function connectSmall({ FS, pyimport }: MicroPython, sources: Record<string, string>) {
  for (const [name, text] of Object.entries(sources)) {
    const path = `${SMALL_LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, text);
  }
  const { call } = pyimport("small_bridge");
  const held = new Map<number, Numbers>();

  function keep({ patch, release, hold }: Request): void {
    for (const [key, base, index, value] of patch) {
      const array = (held.get(base) as Numbers).slice();
      array[index] = value;
      held.set(key, array);
    }
    for (const key of release) held.delete(key);
    for (const [key, array] of hold) held.set(key, array);
  }

  /** The state's JSON, once each of its arrays is in a file. */
  function filed(json: string): string {
    let count = 0;
    const state = decode(json, ({ $array }) => held.get($array as number));
    return encode(state, (array) => {
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      FS.writeFile(`/tmp/${count}`, bytes);
      return { $array: count++, dtype: dtypeOf(array) };
    });
  }

  return (request: Request): Packed => {
    keep(request);
    const arrays: Numbers[] = [];
    const reply = decode(call(request.view, filed(request.state)), ({ $array }) =>
      $array === undefined ? undefined : new Float64Array(FS.readFile(`/tmp/${$array}`).buffer),
    );
    return [toMessage(reply, (array) => arrays.push(array) - 1), ...arrays];
  };
}
