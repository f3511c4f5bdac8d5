/** Replies that were computed ahead. They hold for exactly one table, so an edit has none. */
import type { Preview } from "../../data/sample.ts";
import type { Table } from "../../data/table.ts";

const stored = new WeakMap<Table, Preview[]>();

export const previewsOf = (table?: Table): Preview[] => (table && stored.get(table)) ?? [];

export function withPreviews(table: Table, previews: Preview[]): Table {
  const copy = { ...table };
  stored.set(copy, previews);
  return copy;
}

/** Forget a table's previews, and say whether it had any. */
export function dropPreviews(table?: Table): boolean {
  const had = previewsOf(table).length > 0;
  if (table) stored.delete(table);
  return had;
}
