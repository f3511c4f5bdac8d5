/** Write dist/. */
import { cpSync, rmSync } from "node:fs";
import { bundle, bundled } from "./bundle.ts";
import { writeCompanions } from "./companions.ts";
import { MATHS_SOURCES } from "./maths.ts";
import { writeNotebook } from "./notebook.ts";
import { writeNotices } from "./notices.ts";
import { writePages } from "./pages.ts";
import { buildPython, PYTHON_ASSETS } from "./python.ts";

const DIST = "dist";

try {
  const manifest = await buildPython();
  rmSync(DIST, { recursive: true, force: true });
  cpSync(PYTHON_ASSETS, `${DIST}/assets`, { recursive: true });
  await writePages(DIST, await bundle(DIST, manifest), manifest.facts);
  await writeCompanions(DIST);
  writeNotices(DIST, [...bundled, ...MATHS_SOURCES]);
  await writeNotebook(manifest);
} catch (error) {
  // Left uncaught, Node would print the offending line of Pyodide: a megabyte of it.
  console.error((error as Error).stack ?? error);
  process.exit(1);
}
