import site from "fitscope:site";
import type { Preview } from "../../data/sample.ts";
import type { Table } from "../../data/table.ts";
import { assetUrl, fetchStored } from "../../runtime/download.ts";
import { oneOf } from "./attributes.ts";
import { withPreviews } from "./previews.ts";

/** A built-in example, with whatever results the build stored for it in this view. */
export async function fetchExample(name: string, view: string): Promise<Table> {
  const example = oneOf("example", name, Object.keys(site.examples)) as string;
  const stored = site.previews[`${view}/${example}`];
  const [table, previews] = await Promise.all([
    fetchStored<Table>(assetUrl(site.examples[example])),
    stored ? fetchStored<Preview[]>(assetUrl(stored)) : [],
  ]);
  return withPreviews({ ...table, example }, previews);
}
