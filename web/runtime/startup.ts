/** The worker's start-up: download, compile and boot, overlapped as far as they allow. */
import runtime from "fitscope:runtime";
import type { PyodideAPI } from "pyodide";
import { startInWorker } from "./boot/handover.ts";
import { unpack } from "./boot/interpreter.ts";
import { assetUrl } from "./download.ts";
import { Downloads, type Progress } from "./runtime-files.ts";
import { downloadScript, scriptFailure } from "./scripts.ts";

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
  onProgress: (progress: Progress) => void,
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
  const booted = downloads
    .script(glue, importGlue(assetUrl(glue), cache))
    .then((script) =>
      startInWorker({ info, glue: script, compiled, library: libraryTar, folder: assetUrl("./") }),
    );
  const [pyodide, tars] = await Promise.all([booted, packageTars, compiled, libraryTar]);
  downloads.report();
  for (const tar of tars) unpack(pyodide.FS, tar);
  return pyodide;
}

async function importGlue(url: string, cache: RequestCache) {
  // An import cannot be told to go round the cache, so on a retry a download goes ahead of it.
  if (cache === "reload") await downloadScript(url, { cache });
  try {
    return await import(url);
  } catch {
    throw await scriptFailure(url);
  }
}
