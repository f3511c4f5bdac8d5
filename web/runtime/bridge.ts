/** JavaScript's end of bridge.py. Every proxy made here is destroyed here. */
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { dtypeOf, type Numbers } from "../data/codec.ts";

export interface Request {
  view: string;
  state: string;
  hold: Map<number, Numbers>;
  /** Arrays that are a copy of a held one, but for a single value. */
  patch: [key: number, base: number, index: number, value: number][];
  release: number[];
}

export type Packed = [json: string, ...arrays: Numbers[]];

export function take(proxy: PyProxy): Packed {
  try {
    return proxy.toJs({ create_pyproxies: false });
  } finally {
    proxy.destroy();
  }
}

export function connect(pyodide: PyodideAPI) {
  const { hold, patch, release, call } = pyodide.pyimport("fitscope_bridge");
  return (request: Request, onProgress?: (fraction: number) => void): Packed => {
    for (const change of request.patch) patch(...change);
    for (const key of request.release) release(key);
    for (const [key, array] of request.hold) {
      hold(key, dtypeOf(array), array);
    }
    return take(call(request.view, request.state, onProgress));
  };
}
