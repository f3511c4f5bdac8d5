/**
 * Hand Pyodide's loader the files that we fetched ourselves.
 *
 * The loader fetches by fixed names, reports no progress, and only logs a failure to instantiate,
 * after which it waits for ever. It has no hook for any of that, so two globals of this worker are
 * borrowed while it runs.
 */
import type { PyodideAPI, PyodideConfig } from "pyodide";
import { type LockInfo, startInterpreter } from "./interpreter.ts";

interface Files {
  info: LockInfo;
  /** Emscripten's script, imported. */
  glue: { default: PyodideConfig["createPyodideModule"] };
  compiled: Promise<WebAssembly.Module>;
  library: Promise<ArrayBuffer>;
  /** The address that they came from. */
  folder: string;
}

export function startInWorker({
  info,
  glue,
  compiled,
  library,
  folder,
}: Files): Promise<PyodideAPI> {
  const config = { indexURL: folder, createPyodideModule: glue.default };
  return withHandover(compiled, () => startInterpreter(info, library, config));
}

async function withHandover(
  compiled: Promise<WebAssembly.Module>,
  load: () => Promise<PyodideAPI>,
): Promise<PyodideAPI> {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async () => new Response();
      WebAssembly.instantiateStreaming = (_, imports) =>
        new Promise((instantiated) => {
          compiled
            .then(async (module) => ({
              module,
              instance: await WebAssembly.instantiate(module, imports),
            }))
            .then(instantiated, reject);
        });
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
