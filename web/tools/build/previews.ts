/** Store the examples, and each view's results on them. */
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { toText } from "../../data/codec.ts";
import { type Choice, type Preview, previewKey, sampleOf } from "../../data/sample.ts";
import type { Table } from "../../data/table.ts";
import { connect, take, unpacked } from "../../runtime/bridge.ts";
import { HeldArrays } from "../../runtime/held-arrays.ts";
import type { SiteManifest } from "../../runtime/manifest.ts";
import { writeAsset } from "./paths.ts";

type Wanted = Record<string, Record<string, Choice[]>>;
type Stored = Pick<SiteManifest, "examples" | "previews">;

export function writePreviews(folder: string, pyodide: PyodideAPI, survey: PyProxy): Stored {
  const { encode } = pyodide.pyimport("fitscope.views.bridge");
  const fromPython = <Value>(value: PyProxy): Value => unpacked(take(encode(value)));
  const datasets = fromPython<Record<string, Table>>(
    pyodide.pyimport("fitscope.examples").all_examples(),
  );
  const call = connect(pyodide);
  const held = new HeldArrays();

  function preview(view: string, example: string, { x, group, ...options }: Choice): Preview {
    const sample = sampleOf(datasets[example], { x, group });
    const { value, refusal } = unpacked<{ value: unknown; refusal?: string }>(
      call(held.request(held, view, { sample, ...options })),
    );
    if (refusal) throw new Error(`The ${view} preview of ${example} failed: ${refusal}`);
    return { key: previewKey(view, sample, options), reply: value };
  }

  const site: Stored = { examples: {}, previews: {} };
  for (const [name, dataset] of Object.entries(datasets)) {
    site.examples[name] = writeAsset(folder, `${name}.json`, toText(dataset));
  }
  for (const [view, examples] of Object.entries(fromPython<Wanted>(survey.previews()))) {
    for (const [example, states] of Object.entries(examples)) {
      const stored = toText(states.map((state) => preview(view, example, state)));
      site.previews[`${view}/${example}`] = writeAsset(folder, `${view}-${example}.json`, stored);
    }
  }
  return site;
}
