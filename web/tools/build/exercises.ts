/** Store each exercise's statement, stub and visible cases, so that the editor needs no Python. */
import type { PyodideAPI } from "pyodide";
import type { Statement } from "../../data/replies/practice/statements.ts";
import type { SiteManifest } from "../../runtime/manifest.ts";
import { writeAsset } from "./paths.ts";

export function writeExercises(folder: string, pyodide: PyodideAPI): SiteManifest["exercises"] {
  const view = pyodide.pyimport("fitscope.views.practice.statements").view();
  const statements: Statement[] = JSON.parse(pyodide.pyimport("json").dumps(view));
  return Object.fromEntries(
    statements.map((exercise) => [
      exercise.name,
      writeAsset(folder, `exercise-${exercise.name}.json`, JSON.stringify(exercise)),
    ]),
  );
}
