/** Everything in the site that comes from Python: the runtime's archives and the stored results. */

import { cpSync, readFileSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { loadPyodide } from "pyodide";
import { PYODIDE, STOCK_LIBRARY } from "../../runtime/boot/distribution.ts";
import { LIBRARY, unpack } from "../../runtime/boot/interpreter.ts";
import type { RuntimeManifest, SiteManifest, SmallManifest } from "../../runtime/manifest.ts";
import { entriesIn, tarOf, writeRuntime } from "./archives.ts";
import { writeExercises } from "./exercises.ts";
import { importTool, mount, PROJECT, startOn } from "./node-python.ts";
import { CACHE, cached, filesIn, WHEELS, write } from "./paths.ts";
import { writePreviews } from "./previews.ts";
import { writeReplyTypes } from "./reply-types.ts";
import { MICROPYTHON, writeSmallRuntime } from "./small-python.ts";
import { writeSources } from "./sources.ts";

const LIBRARIES = `${CACHE}/libraries`;
const STAND_INS = "web/runtime/boot/stand_ins";
const REPLY_TYPES = "web/data/replies";
const OUTPUT = `${CACHE}/python`;
/** Line numbers stay, and the columns that would double their size go. */
const LEAN_BYTECODE = { PYTHONNODEBUGRANGES: "1" };
export const PYTHON_ASSETS = `${OUTPUT}/assets`;

export interface PythonManifest {
  runtime: RuntimeManifest;
  small: SmallManifest;
  facts: Record<string, string>;
  site: Omit<SiteManifest, "worker" | "smallWorker">;
}

export const readManifest = (): PythonManifest =>
  JSON.parse(readFileSync(`${OUTPUT}/manifest.json`, "utf8"));

async function compileLibraries(): Promise<void> {
  console.log("Compiling the standard library and NumPy (once)");
  const bytecode = importTool(mount(await loadPyodide({ env: LEAN_BYTECODE })), "bytecode");
  bytecode.compile_libraries(
    PROJECT,
    STOCK_LIBRARY,
    `${PROJECT}/${WHEELS}/unpacked`,
    `${PROJECT}/${LIBRARIES}`,
  );
}

async function compileProject(): Promise<void> {
  console.log("Compiling py/ and storing the previews");
  const libraries = entriesIn(`${LIBRARIES}/whole`);
  const standIns = entriesIn(`${LIBRARIES}/stand-ins`);
  const library = tarOf([...libraries, ...standIns]);
  const compiler = mount(await startOn(library, LEAN_BYTECODE));
  importTool(compiler, "bytecode").compile_project(PROJECT, `${PROJECT}/${OUTPUT}/compiled`);
  const project = entriesIn(`${OUTPUT}/compiled`, "site-packages/");

  // A fresh interpreter, so that it has imported only what the views need.
  const pyodide = await startOn(library);
  unpack(pyodide.FS, tarOf(project));
  pyodide.pyimport("fitscope_bridge");
  const survey = importTool(pyodide, "survey");
  const loaded: string[] = survey.core_files().toJs();
  const core = new Set(loaded.map((path) => path.slice(LIBRARY.length + 1)));
  for (const { name } of standIns) core.delete(name);
  const entries = [...libraries, ...project].map((entry) => ({
    ...entry,
    core: core.has(entry.name),
  }));
  const manifest: PythonManifest = {
    runtime: writeRuntime(PYTHON_ASSETS, [
      ...entries,
      ...standIns.map((entry) => ({ ...entry, core: true })),
    ]),
    small: await writeSmallRuntime(PYTHON_ASSETS),
    facts: pyodide
      .pyimport("fitscope.examples.facts")
      .facts()
      .toJs({ dict_converter: Object.fromEntries }),
    site: {
      ...writePreviews(PYTHON_ASSETS, pyodide, survey),
      exercises: writeExercises(PYTHON_ASSETS, pyodide),
      sources: writeSources(PYTHON_ASSETS, pyodide),
    },
  };
  writeReplyTypes(`${OUTPUT}/replies`, pyodide);
  write(`${OUTPUT}/manifest.json`, JSON.stringify(manifest));
}

export async function buildPython(): Promise<PythonManifest> {
  const pins = ["requirements/runtime.txt", `${PYODIDE}/package.json`];
  await cached(
    LIBRARIES,
    [
      ...pins,
      "web/tools/build/bytecode.py",
      ...filesIn(STAND_INS).map((file) => `${STAND_INS}/${file}`),
    ],
    compileLibraries,
  );
  const sources = ["py", "web"].flatMap((folder) =>
    filesIn(folder)
      .filter((file) => folder === "py" || file.endsWith(".py"))
      .filter((file) => !file.startsWith("fitscope/notebook/"))
      .map((file) => `${folder}/${file}`),
  );
  // The running script is the bundle of every tool, so a change to any of them counts.
  const tools = [`${MICROPYTHON}/package.json`, relative(".", process.argv[1])];
  await cached(OUTPUT, [...pins, ...sources, ...tools], compileProject);
  rmSync(REPLY_TYPES, { recursive: true, force: true });
  cpSync(`${OUTPUT}/replies`, REPLY_TYPES, { recursive: true });
  return readManifest();
}
