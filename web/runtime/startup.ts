/** The worker's start-up: download, compile and boot, overlapped as far as they allow. */
import runtime from "fitscope:runtime";
import type { PyodideAPI } from "pyodide";
import { startInWorker } from "./boot/handover.ts";
import { unpack } from "./boot/interpreter.ts";
import { assetUrl } from "./download.ts";
import { Downloads } from "./runtime-files.ts";
import { importFailure, refreshScript } from "./script-failure.ts";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

function requireWebAssembly(): void {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new Error(
      "WebAssembly was refused. It is turned off in this browser, or the page's content security policy lacks 'wasm-unsafe-eval'.",
    );
  }
}

export async function startPython(
  cache: RequestCache,
  onProgress: (fraction: number) => void,
): Promise<PyodideAPI> {
  requireWebAssembly();
  const { wasm, library, packages, glue, info } = runtime;
  const downloads = new Downloads([wasm, library, ...packages], cache, onProgress);
  // The packages wait their turn, so that on a slow link they arrive while the interpreter boots.
  const packageTars = downloads
    .nearlyHere([wasm, library])
    .then(() => Promise.all(packages.map((file) => downloads.archive(file))));
  const libraryTar = downloads.archive(library);
  const compiled = downloads.wasm(wasm);
  const booted = importScript(assetUrl(glue), cache).then((script) =>
    startInWorker({ info, glue: script, compiled, library: libraryTar, folder: assetUrl("./") }),
  );
  const [pyodide, tars] = await Promise.all([booted, packageTars, compiled, libraryTar]);
  for (const tar of tars) unpack(pyodide.FS, tar);
  return pyodide;
}

async function importScript(url: string, cache: RequestCache) {
  await refreshScript(url, cache);
  try {
    return await import(url);
  } catch {
    throw await importFailure(url);
  }
}
