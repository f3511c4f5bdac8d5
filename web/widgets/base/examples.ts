import site from "fitscope:site";
import type { Preview } from "../../data/sample.ts";
import type { Table } from "../../data/table.ts";
import { Refusal } from "../../runtime/backend.ts";
import { assetUrl, fetchStored } from "../../runtime/download.ts";
import { oneOf } from "../state/settings.ts";
import { withPreviews } from "./previews.ts";

const NAME = oneOf(Object.keys(site.examples));

/** An example's name, as the build spells it. Throws if there is no such example. */
export function checkExample(name: string): string {
  const example = NAME.read(name);
  if (example) return example;
  throw new Refusal(`The example attribute is "${name}", but must be ${NAME.wanted}.`);
}

/** A built-in example, with whatever results the build stored for it in this view. */
export async function fetchExample(name: string, view: string): Promise<Table> {
  const example = checkExample(name);
  const stored = site.previews[`${view}/${example}`];
  const [table, previews] = await Promise.all([
    fetchStored<Table>(assetUrl(site.examples[example])),
    stored ? fetchStored<Preview[]>(assetUrl(stored)) : [],
  ]);
  return withPreviews({ ...table, example }, previews);
}
