/** Reads what memory.ts has stored. It is fetched only when there is something to read. */
import * as v from "valibot";
import { fromText } from "../../data/codec.ts";
import { Format } from "../../data/format.ts";
import { originOf, type Table } from "../../data/table.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Store } from "../state/store.ts";
import { fetchExample } from "./examples.ts";

/** Tables with one `origin` are edits of each other, and 0 is the page's. The store checks the rest. */
const edited = v.looseObject({ origin: v.number() });
const step = v.object({
  settings: v.record(v.string(), v.unknown()),
  table: v.optional(v.union([v.string(), edited])),
});
const MEMORY = new Format(v.object({ steps: v.pipe(v.array(step), v.minLength(1)) }));

/** The stored states, the oldest first. Throws if any is bad. */
export function recalledStates(
  text: string,
  store: Store<WidgetState>,
  given: Table,
  view: string,
): Promise<WidgetState[]> {
  const stored = fromText<{ version?: unknown }>(text);
  const origins = [originOf(given)];
  const tableOf = (table: v.InferOutput<typeof step>["table"]): object | Promise<Table> => {
    if (table === undefined) return given;
    if (typeof table === "string") return fetchExample(table, view);
    origins[table.origin] ??= {};
    return { ...table, origin: origins[table.origin] };
  };
  return Promise.all(
    MEMORY.open(stored.version, stored).steps.map(async ({ settings, table }) =>
      store.check({ ...settings, table: await tableOf(table) }),
    ),
  );
}
