/** A figure's state and the steps that led to it, as text for the tab's storage (docs/formats.md). */
import * as v from "valibot";
import { fromText, toText } from "../../data/codec.ts";
import { Format } from "../../data/format.ts";
import { originOf, type Table } from "../../data/table.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Store } from "../state/store.ts";
import { cellsIn } from "../state/undo.ts";
import { fetchExample } from "./examples.ts";

/** A tab has about 5 MB for a whole site. */
export const MOST_CELLS = 50_000;
const MOST_STEPS = 30;

/** Tables with one `origin` are edits of each other, and 0 is the page's. The store checks the rest. */
const edited = v.looseObject({ origin: v.number() });
const step = v.object({
  settings: v.record(v.string(), v.unknown()),
  table: v.optional(v.union([v.string(), edited])),
});
const MEMORY = new Format(v.object({ steps: v.pipe(v.array(step), v.minLength(1)) }));

/** As many of the latest states as there is room for. `given` is the page's own table. */
export function toStored(states: WidgetState[], given: Table, store: Store<WidgetState>): string {
  const latest = states.slice(-MOST_STEPS);
  const cells = (): number => latest.reduce((sum, state) => sum + cellsIn(state), 0);
  while (cells() > MOST_CELLS) latest.shift();
  const origins = [given, ...latest.map(({ table = given }) => table)].map(originOf);
  const outline = (table: Table): object | string | undefined => {
    if (table === given) return undefined;
    return table.example ?? { ...table, origin: origins.indexOf(originOf(table)) };
  };
  const steps = latest.map(({ table = given, ...settings }) => ({
    settings: store.portable(settings),
    table: outline(table),
  }));
  return toText({ version: MEMORY.version, steps });
}

/** The stored states, the oldest first. Rejects if any is bad. */
export async function fromStored(
  text: string,
  given: Table,
  store: Store<WidgetState>,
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
