/** The worker that holds Pyodide, and can run any view. */
import runtime from "fitscope:runtime";
import type { PyodideAPI } from "pyodide";
import { extend } from "./boot/interpreter.ts";
import { limitMemory } from "./boot/memory-limit.ts";
import { seal } from "./boot/seal.ts";
import { connect } from "./bridge.ts";
import { Downloads } from "./runtime-files.ts";
import { onLoading, progressSender, serve, signal } from "./serve.ts";
import { startPython } from "./startup.ts";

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
  extend(pyodide, tars);
  for (const { file } of files) unpacked.add(file);
}

serve({
  async start(cache, memoryLimit) {
    if (memoryLimit) limitMemory(memoryLimit);
    cacheMode = cache;
    pyodide = await startPython(cache, onLoading);
    call = connect(pyodide);
  },

  async call(request, reportsProgress) {
    await provideFor(request.view);
    if (request.view.startsWith("cells.")) seal(pyodide);
    signal({ signal: "working" });
    return call(request, reportsProgress ? progressSender() : undefined);
  },
});

// Tests and benchmarks reach the interpreter through the worker's own scope.
Object.defineProperty(self, "pyodide", { get: () => pyodide });
