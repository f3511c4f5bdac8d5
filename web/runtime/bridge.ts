/** JavaScript's end of bridge.py. Every proxy made here is destroyed here. */
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { dtypeOf, fromMessage, type Numbers } from "../data/codec.ts";

export interface Request {
  view: string;
  state: string;
  hold: Map<number, Numbers>;
  /** Arrays that are a copy of a held one, but for a single value. */
  patch: [key: number, base: number, index: number, value: number][];
  release: number[];
}

export type Packed = [json: string, ...arrays: Numbers[]];

export type OnProgress = (fraction: number, partial?: Packed) => void;

export const unpacked = <Value>([json, ...arrays]: Packed): Value => fromMessage(json, arrays);

const copyOf = (proxy: PyProxy): Packed => proxy.toJs({ create_pyproxies: false });

export function take(proxy: PyProxy): Packed {
  try {
    return copyOf(proxy);
  } finally {
    proxy.destroy();
  }
}

export function connect(pyodide: PyodideAPI) {
  const { hold, patch, release, call } = pyodide.pyimport("fitscope_bridge");
  return (request: Request, onProgress?: OnProgress): Packed => {
    for (const change of request.patch) patch(...change);
    for (const key of request.release) release(key);
    for (const [key, array] of request.hold) {
      hold(key, dtypeOf(array), array);
    }
    // Pyodide destroys the proxies of a call's arguments when it returns.
    const progress = (fraction: number, partial?: PyProxy): void =>
      onProgress?.(fraction, partial && copyOf(partial));
    return take(call(request.view, request.state, onProgress && progress));
  };
}
