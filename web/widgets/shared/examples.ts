import site from "fitscope:site";
import { assetUrl } from "../../runtime/download.ts";
import { fetchStored } from "../../runtime/stored.ts";
import { oneOf } from "./attributes.ts";
import type { Dataset } from "./dataset.ts";
import type { Preview } from "./sample.ts";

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
