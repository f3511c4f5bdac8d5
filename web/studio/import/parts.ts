/** A file's sheets and tables. Each keeps its own options, edits and model while another is open. */
import type { ReadOptions } from "../../data/replies/studio/read.ts";
import { replayed } from "../editing/edited-work.ts";
import { carriedOver, outlineOf } from "../state/carry-over.ts";
import type { Part, Source, Work } from "../state/work.ts";

export type Place = { sheet: string } | { table: number };

const sheetOf = ({ found, options }: Source): string => found.sheet ?? options.sheet ?? "";

/** The open part comes first, and then the others, the latest first. */
function partsOf(work?: Work): Part[] {
  if (!work?.source) return [];
  const { options, found, edits, others = [] } = work.source;
  const open = { sheet: sheetOf(work.source), table: found.table ?? 1, options, edits };
  return [{ ...open, model: outlineOf(work) }, ...others];
}

/** The options for turning from `source` to another place in its file. */
export function optionsAt(place: Place, source: Source, work?: Work): ReadOptions {
  const sheet = "sheet" in place ? place.sheet : sheetOf(source);
  const visited = partsOf(work).find(
    (part) => part.sheet === sheet && ("sheet" in place || part.table === place.table),
  );
  if ("sheet" in place) return { ...visited?.options, sheet };
  const { separator, encoding, hidden } = source.options;
  return { separator, encoding, hidden, sheet: sheet || undefined, ...visited?.options, ...place };
}

/**
 * Work that has just been read from the same file as `before`, with the edits and the model that
 * belong to it. Edits that do not suit this reading are kept for the next, and `onRefusals` hears why.
 */
export function continued(
  before: Work,
  fresh: Work & { source: Source },
  onRefusals?: (reasons: string[]) => void,
): Work {
  const { source } = fresh;
  const parts = partsOf(before);
  const [open] = parts;
  const sheet = sheetOf(source);
  // Another reading may number the tables differently, so only a table that was asked for counts.
  const staysPut = sheet === open.sheet && source.options.table === open.options.table;
  const same = staysPut
    ? open
    : parts.find((part) => part.sheet === sheet && part.table === source.found.table);
  const [{ table, choices }, refusals] = replayed(fresh, same?.edits ?? []);
  if (refusals.length) onRefusals?.(refusals);
  return {
    table,
    choices: carriedOver((same ?? open).model, table, choices, !!same),
    source: { ...source, edits: same?.edits, others: parts.filter((part) => part !== same) },
  };
}
