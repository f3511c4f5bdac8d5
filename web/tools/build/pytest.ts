/** Run the Python tests inside the runtime that ships. Arguments go to pytest. */
import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parseTar } from "nanotar";
import { extend } from "../../runtime/boot/interpreter.ts";
import type { Download } from "../../runtime/manifest.ts";
import { importTool, mount, PROJECT, startOn } from "./node-python.ts";
import { CACHE } from "./paths.ts";
import { readManifest } from "./python.ts";

const { library, packages, extras } = readManifest().runtime;
const shipped = ({ file }: Download): Uint8Array =>
  new Uint8Array(gunzipSync(readFileSync(`dist/assets/${file}`)));

const pyodide = mount(await startOn(shipped(library)));
if (existsSync("../shared")) mount(pyodide, "../shared", "/checkout/shared");
// pytest needs the whole standard library, which comes with the file readers. NumPy stays trimmed.
extend(pyodide, [...packages, ...extras.studio].map(shipped));
pyodide.pyimport("fitscope_bridge");

const core = parseTar(shipped(library)).map(({ name }) => name);
const status = importTool(pyodide, "run_pytest").run(
  PROJECT,
  `${PROJECT}/${CACHE}/runtime-test/unpacked`,
  pyodide.toPy(core),
  process.env.CI ?? "",
  pyodide.toPy(process.argv.slice(2)),
);
process.exit(status);
