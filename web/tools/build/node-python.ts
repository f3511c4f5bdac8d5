/** Pyodide under Node, for the build and for the tests of the shipped runtime. */
import { readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { PyodideAPI } from "pyodide";
import { startInNode } from "../../runtime/boot/distribution.ts";
import { CACHE, write } from "./paths.ts";

/** Where the checkout appears inside Pyodide. */
export const PROJECT = "/checkout/project";

export function mount(pyodide: PyodideAPI, folder = ".", at = PROJECT): PyodideAPI {
  pyodide.FS.mkdirTree(at);
  pyodide.mountNodeFS(at, realpathSync(folder));
  return pyodide;
}

/** An interpreter whose only standard library is this archive. */
export function startOn(library: Uint8Array, env = {}): Promise<PyodideAPI> {
  const emptyFile = resolve(CACHE, "empty.zip");
  write(emptyFile, "");
  return startInNode(library, emptyFile, env);
}

/** Import one of this folder's Python files. */
export function importTool(pyodide: PyodideAPI, name: string) {
  pyodide.FS.writeFile(`${name}.py`, readFileSync(`web/tools/build/${name}.py`));
  return pyodide.pyimport(name);
}
