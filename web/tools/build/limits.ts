/** The limits on a table, which the build writes for the page from Python's own. */
import type { PyodideAPI } from "pyodide";
import { write } from "./paths.ts";

const NAMES = ["MAX_BYTES", "MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS"];

export function writeLimits(path: string, pyodide: PyodideAPI): void {
  const limits = pyodide.pyimport("fitscope.table.limits");
  const lines = NAMES.map((name) => {
    if (!Number.isInteger(limits[name])) throw new Error(`table/limits.py has no ${name}.`);
    return `export const ${name} = ${limits[name]};\n`;
  });
  write(path, `// Written by the build from py/fitscope/table/limits.py.\n${lines.join("")}`);
}
