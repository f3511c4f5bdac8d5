/** The worker's start-up: download, compile and boot, overlapped as far as they allow. */
import runtime from "fitscope:runtime";
import type { PyodideAPI } from "pyodide";
import { withHandover } from "./boot/handover.ts";
import { startInterpreter, unpack } from "./boot/interpreter.ts";
import { assetUrl } from "./download.ts";
import { Downloads, type Progress } from "./runtime-files.ts";
import { downloadScript, scriptFailure } from "./scripts.ts";

export async function startPython(
  cache: RequestCache,
  onProgress: (progress: Progress) => void,
): Promise<PyodideAPI> {
  const { wasm, library, packages, glue, info } = runtime;
  const downloads = new Downloads([wasm, library, ...packages], cache, onProgress);
  // The packages wait their turn, so that on a slow link they arrive while the interpreter boots.
  const packageTars = downloads
    .nearlyHere([wasm, library])
    .then(() => Promise.all(packages.map((file) => downloads.archive(file))));
  const libraryTar = downloads.archive(library);
  const compiled = downloads.wasm(wasm);
  const booted = downloads.script(glue, importGlue(assetUrl(glue), cache)).then((script) => {
    const config = { indexURL: assetUrl("./"), createPyodideModule: script.default };
    return withHandover(compiled, () => startInterpreter(info, libraryTar, config));
  });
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
