/** Split the compiled Python into the archives of the download tiers. */

import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { createTar } from "nanotar";
import { readGlue, readLockInfo, readWasm } from "../../runtime/boot/distribution.ts";
import type { Download, RuntimeManifest } from "../../runtime/manifest.ts";
import { TARGET } from "./browsers.ts";
import { CACHE, digest, filesIn, write, writeAsset } from "./paths.ts";

/** A file by its path from the standard library's folder. */
export interface Entry {
  name: string;
  data: Uint8Array;
  /** It is loaded at every start. */
  core?: boolean;
}

export const entriesIn = (folder: string, prefix = ""): Entry[] =>
  filesIn(folder).map((name) => ({ name: prefix + name, data: readFileSync(`${folder}/${name}`) }));

export const tarOf = (entries: Entry[]): Uint8Array => createTar(entries, { attrs: { mtime: 0 } });

/** Which archives a subpackage of the views needs beyond the core. */
const EXTRAS = {
  studio: ["library-rest", "readers", "studio"],
  practice: ["library-rest", "numpy-rest", "practice"],
  // `from fitscope import *` takes in the file reader.
  cells: ["library-rest", "numpy-rest", "practice", "studio"],
};

function archiveFor({ name, core: inCore }: Entry): string | undefined {
  if (!name.startsWith("site-packages/")) return inCore ? "library" : "library-rest";
  const path = name.slice("site-packages/".length);
  if (path.startsWith("numpy/")) return inCore ? "numpy" : "numpy-rest";
  if (/^(charset_normalizer|python_calamine)\//.test(path)) return "readers";
  if (/^fitscope\/(table|views\/studio)\//.test(path)) return "studio";
  if (/^fitscope\/(practice|views\/(practice|cells))\//.test(path)) return "practice";
  return /^fitscope\/(examples\/|listings)/.test(path) ? undefined : "fitscope";
}

function gzipOnce(content: Uint8Array): Uint8Array {
  const kept = `${CACHE}/gzip/${digest(content)}`;
  if (!existsSync(kept)) write(kept, gzipSync(content, { level: 9, memLevel: 9 }));
  return readFileSync(kept);
}

/**
 * Many hosts compress nothing of this kind, so it is gzipped here. The name is not ".gz", which
 * some would tell the browser to unpack on the way.
 */
export function writeDownload(folder: string, name: string, content: Uint8Array): Download {
  const packed = gzipOnce(content);
  return { file: writeAsset(folder, `${name}.bin`, packed), bytes: packed.length };
}

export function writeRuntime(folder: string, compiled: Entry[]): RuntimeManifest {
  // The Fortran tool is no use in a browser, but `from numpy import *` imports it.
  const f2py = { name: "site-packages/numpy/f2py/__init__.py", data: new Uint8Array() };
  const entries: Entry[] = [...compiled, f2py];
  const archive = (name: string): Download =>
    writeDownload(folder, name, tarOf(entries.filter((entry) => archiveFor(entry) === name)));
  const glue = transformSync(readGlue(), { minify: true, target: TARGET }).code;
  return {
    info: readLockInfo(),
    // Not ".mjs", which many hosts serve with the wrong type.
    glue: writeAsset(folder, "pyodide.js", glue),
    wasm: writeDownload(folder, "pyodide.wasm", readWasm()),
    library: archive("library"),
    packages: ["numpy", "fitscope"].map(archive),
    extras: Object.fromEntries(
      Object.entries(EXTRAS).map(([view, names]) => [view, names.map(archive)]),
    ),
  };
}
