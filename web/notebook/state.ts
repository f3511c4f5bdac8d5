/** An element's state as the kernel keeps it, and how an element is set up to work with one. */
import { encode, type Numbers } from "../data/codec.ts";
import type { Table } from "../data/table.ts";
import type { Backend } from "../runtime/backend.ts";
import type { Widget } from "../widgets/base/widget.ts";
import { hasSameData } from "../widgets/state/columns.ts";
import { excerptOf } from "./excerpt.ts";
import type { Kernel } from "./kernel.ts";

/** The figure's settings, with those of the element's placement that a notebook has a use for. */
export type State = Record<string, unknown> & { table?: Table };

export function prepare(element: Widget, backend: Backend): void {
  Object.assign(element, { backend, load: "eager", remember: false });
}

export function stateOf(element: Widget): State {
  return { ...element.state, theme: element.theme, embed: element.embed };
}

export function setWholeState(element: Widget, { theme, embed, ...state }: State): void {
  Object.assign(element, { theme, embed, state });
}

/** The names of the settings in which two states differ. */
export function differences(a: State, b: State): string[] {
  const differs = (name: string): boolean =>
    name === "table" ? a.table !== b.table : JSON.stringify(a[name]) !== JSON.stringify(b[name]);
  return Object.keys({ ...a, ...b }).filter(differs);
}

/** An edited table's `origin` is the table before its edits, which is no part of its data. */
const withoutOrigin = (table?: Table): Table | undefined =>
  table && { ...table, origin: undefined };

export const resultText = ({ status, result }: Widget): string =>
  encode(status === "failed" ? null : result, (array) => [...array] as never);

/** What the kernel made of a report. It has a `version` if the report's table is now its own. */
interface Receipt {
  revision: number;
  version: number | null;
}

/**
 * Tell the kernel of an element's state, by way of the backend, so that only new arrays are sent.
 * The excerpt goes too, unless the kernel has that of `known`, and the data is still the same.
 * This gives the report's arrays by the names that they now have there.
 */
export async function report(
  element: Widget,
  kernel: Kernel,
  known: State,
  news: object,
): Promise<Receipt & { arrays: Map<string, Numbers> }> {
  const state = {
    ...news,
    result: resultText(element),
    state: { ...stateOf(element), table: withoutOrigin(element.table) },
    excerpt: hasSameData(known, element.state) ? undefined : excerptOf(element),
  };
  const { names, ...receipt } = await element.backend.call<Receipt & { names: string[] }>(kernel, {
    view: "report",
    state,
  });
  const arrays = new Map<string, Numbers>();
  let place = 0;
  encode(state, (array) => {
    kernel.names.set(array, names[place]);
    arrays.set(names[place++], array);
    return {};
  });
  return { ...receipt, arrays };
}
