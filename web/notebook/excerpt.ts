/**
 * The part of a table that a notebook may save. It is what a snippet would hold, without the names
 * of the rows. A figure shows it until the kernel has sent the whole table.
 */
import type { Table } from "../data/table.ts";
import type { Widget } from "../widgets/base/widget.ts";
import { onlyWhatIsShown } from "../widgets/embedding/capture.ts";

/** Its columns are named, so that they stay on show if the reader changes some other role. */
export type Excerpt = { table: Table; x?: string[]; y?: string };

/** Null if the whole table may be saved: it is a built-in example, or all of it is on show. */
export function excerptOf(element: Widget): Excerpt | null {
  const { state, table: whole } = element;
  if (!whole || whole.example) return null;
  // biome-ignore lint/complexity/useLiteralKeys: brackets reach its inner parts, with their types
  const { sample } = element["choice"].of(state);
  if (!sample) return { table: { columns: [] } };
  const table = onlyWhatIsShown(whole, sample, false);
  const shown = new Set(table.columns.map(({ values }) => values));
  const hasNotes = whole.notes?.length || whole.changes?.length;
  const isAllShown = !hasNotes && whole.columns.every(({ values }) => shown.has(values));
  return isAllShown ? null : { table, x: sample.names, y: sample.response };
}
