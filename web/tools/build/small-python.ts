/** What the small worker needs: MicroPython's WebAssembly, and the Python files that it imports. */
import { readFileSync } from "node:fs";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript";
import type { Plugin } from "esbuild";
import type { SmallManifest } from "../../runtime/manifest.ts";
import { connectSmall, SMALL_LIBRARY } from "../../runtime/small-bridge.ts";
import { writeDownload } from "./archives.ts";
import { filesIn } from "./paths.ts";

export const MICROPYTHON = "node_modules/@micropython/micropython-webassembly-pyscript";

const IMPORTED = `import sys
files = " ".join(getattr(module, "__file__", "") for module in sys.modules.values())`;

const TABLE_CHECK = /assert\(wasmTable\.get\(funcPtr\)==func,"[^"]*"\),/;

/**
 * MicroPython's script is published with Emscripten's assertions on. One of them runs at nearly every
 * step of a Python program, and takes a third of its time, to check a table that never changes.
 */
export const quickerMicroPython: Plugin = {
  name: "quicker-micropython",
  setup(bundler) {
    bundler.onLoad({ filter: /micropython\.mjs$/ }, ({ path }) => {
      const script = readFileSync(path, "utf8");
      if (!TABLE_CHECK.test(script)) throw new Error("MicroPython's script has changed.");
      return { contents: script.replace(TABLE_CHECK, "") };
    });
  },
};

/**
 * An interpreter that is left with just the files that ship. They are found by importing them,
 * which also proves that MicroPython can. Start only one in a process: they share a global, so
 * what JavaScript collects of the first would be freed in the second.
 */
export async function startSmall() {
  const all = Object.fromEntries([
    ...filesIn("py").map((name) => [name, readFileSync(`py/${name}`, "utf8")]),
    ["small_bridge.py", readFileSync("web/runtime/small_bridge.py", "utf8")],
  ]);
  const micropython = await loadMicroPython();
  let call: ReturnType<typeof connectSmall>;
  try {
    call = connectSmall(micropython, all);
  } catch (error) {
    const advice = "See “The small interpreter” in docs/architecture.md.";
    throw new Error(`MicroPython cannot import the line's view. ${advice}\n${error}`);
  }
  micropython.runPython(IMPORTED);
  const imported = micropython.globals.get("files").split(" ");
  const sources: Record<string, string> = {};
  for (const [name, text] of Object.entries<string>(all)) {
    const path = `${SMALL_LIBRARY}/${name}`;
    if (imported.includes(path)) sources[name] = text;
    else micropython.FS.unlink(path);
  }
  return { call, sources };
}

export async function writeSmallRuntime(folder: string): Promise<SmallManifest> {
  const wasm = readFileSync(`${MICROPYTHON}/micropython.wasm`);
  const { sources } = await startSmall();
  return { wasm: writeDownload(folder, "micropython.wasm", wasm), sources };
}
