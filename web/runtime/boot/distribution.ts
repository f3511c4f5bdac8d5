/** What the build knows of Pyodide's npm package. This file runs only in Node. */
import { readFileSync } from "node:fs";
import type { PyodideAPI } from "pyodide";
import { withoutUnusedExports } from "./glue.ts";
import { type LockInfo, startInterpreter } from "./interpreter.ts";

export const PYODIDE = "node_modules/pyodide";

/** Where an interpreter that was started in the usual way has its standard library. */
export const STOCK_LIBRARY = "/lib/python314.zip";

export const readGlue = (): string =>
  withoutUnusedExports(readFileSync(`${PYODIDE}/pyodide.asm.mjs`, "utf8"));

export const readWasm = (): Uint8Array => readFileSync(`${PYODIDE}/pyodide.asm.wasm`);

export const readLockInfo = (): LockInfo =>
  JSON.parse(readFileSync(`${PYODIDE}/pyodide-lock.json`, "utf8")).info;

/** The loader insists on reading a zip of the standard library, so it is given an empty file. */
export const startInNode = (
  library: Uint8Array,
  emptyFile: string,
  env: Record<string, string>,
): Promise<PyodideAPI> =>
  startInterpreter(readLockInfo(), Promise.resolve(library), { stdLibURL: emptyFile, env });
