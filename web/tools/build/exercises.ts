/** Store each exercise's statement, stub and visible cases, so that the editor needs no Python. */
import type { PyodideAPI } from "pyodide";
import type { Statement } from "../../data/replies/practice/statements.ts";
import type { SiteManifest } from "../../runtime/manifest.ts";
import { filesIn, writeAsset } from "./paths.ts";
import { writeSources } from "./previews.ts";

const GRADER = "fitscope/practice";

export function addExercises(
  folder: string,
  pyodide: PyodideAPI,
  site: Pick<SiteManifest, "exercises" | "sources">,
): void {
  const statements = pyodide.pyimport("fitscope.views.practice.statements").view();
  for (const exercise of JSON.parse(pyodide.pyimport("json").dumps(statements)) as Statement[]) {
    const { name } = exercise;
    site.exercises[name] = writeAsset(folder, `exercise-${name}.json`, JSON.stringify(exercise));
  }
  // The exercises' own files, a folder further down, would give the answers away.
  const files = filesIn(`py/${GRADER}`).filter((file) => /^[a-z]\w*\.py$/.test(file));
  const paths = files.map((file) => `${GRADER}/${file}`);
  site.sources.practice = writeSources(folder, "practice", paths);
}
