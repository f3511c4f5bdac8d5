import site from "fitscope:site";
import type { Dataset } from "../../data/dataset.ts";
import type { Preview } from "../../data/sample.ts";
import { fetchStored } from "../../data/stored.ts";
import { assetUrl } from "../../runtime/download.ts";
import { oneOf } from "./attributes.ts";

/** A built-in example, with whatever results the build stored for it in this view. */
export async function fetchExample(name: string, view: string): Promise<Dataset> {
  const example = oneOf("example", name, Object.keys(site.examples)) as string;
  const stored = site.previews[`${view}/${example}`];
  const [table, previews] = await Promise.all([
    fetchStored<Dataset>(assetUrl(site.examples[example])),
    stored ? fetchStored<Preview[]>(assetUrl(stored)) : [],
  ]);
  return { ...table, example, previews };
}
