/** The worker: one interpreter that runs view functions for the page. */
import runtime from "fitscope:runtime";
import { expose, transfer } from "comlink";
import type { PyodideAPI } from "pyodide";
import { extend } from "./boot/interpreter.ts";
import { limitMemory } from "./boot/memory-limit.ts";
import { connect, type Packed, type Request } from "./bridge.ts";
import { Downloads, type Progress } from "./runtime-files.ts";
import { startPython } from "./startup.ts";

/** Signs of life, which go beside comlink's messages because they arrive in mid-call. */
export type Signal =
  | { signal: "lock"; name: string }
  | ({ signal: "loading" } & Progress)
  | { signal: "working"; fraction?: number };

const signal = (message: Signal): void => self.postMessage(message);
const onLoading = (progress: Progress): void => signal({ signal: "loading", ...progress });

let pyodide: PyodideAPI;
let call: ReturnType<typeof connect>;
let cacheMode: RequestCache;
const unpacked = new Set<string>();

/** Fetch whatever a view needs beyond the core, the first time that it is called. */
async function provideFor(view: string): Promise<void> {
  const files = runtime.extras[view.split(".")[0]]?.filter(({ file }) => !unpacked.has(file));
  if (!files?.length) return;
  const downloads = new Downloads(files, cacheMode, onLoading);
  const tars = await Promise.all(files.map((file) => downloads.archive(file)));
  await extend(pyodide, tars);
  for (const { file } of files) unpacked.add(file);
}

const api = {
  async start(cache: RequestCache, memoryLimit?: number): Promise<void> {
    if (memoryLimit) limitMemory(memoryLimit);
    cacheMode = cache;
    pyodide = await startPython(cache, onLoading);
    call = connect(pyodide);
  },

  async call(request: Request, reportsProgress: boolean): Promise<Packed> {
    await provideFor(request.view);
    signal({ signal: "working" });
    const onProgress = (fraction: number): void => signal({ signal: "working", fraction });
    const [json, ...arrays] = call(request, reportsProgress ? onProgress : undefined);
    return transfer([json, ...arrays], [...new Set(arrays.map((array) => array.buffer))]);
  },
};

export type WorkerApi = typeof api;

// Tests and benchmarks reach the interpreter through the worker's own scope.
Object.defineProperty(self, "pyodide", { get: () => pyodide });

// A worker that is killed raises no event, but it does let go of its locks.
const name = `fitscope-${Math.random()}`;
navigator.locks
  ?.request(name, () => new Promise(() => signal({ signal: "lock", name })))
  .catch(() => {}); // A sandboxed frame has no locks, and relies on the silence limit.

expose(api);
