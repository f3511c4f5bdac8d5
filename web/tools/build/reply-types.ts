/** The types of the views' replies, which the build writes from their annotations in Python. */
import type { PyodideAPI } from "pyodide";
import { importTool } from "./node-python.ts";
import { write } from "./paths.ts";

export function writeReplyTypes(folder: string, pyodide: PyodideAPI): void {
  const files: Record<string, string> = JSON.parse(importTool(pyodide, "reply_types").by_view());
  for (const [view, declarations] of Object.entries(files)) {
    write(`${folder}/${view}.ts`, declarations);
  }
}
