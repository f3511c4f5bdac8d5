/** An element's state as the kernel keeps it, and how an element is set up to work with one. */
import { encode, type Numbers } from "../data/codec.ts";
import type { Table } from "../data/table.ts";
import type { Backend } from "../runtime/backend.ts";
import type { Widget } from "../widgets/base/widget.ts";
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

export function isSameTable(kernel: Kernel, a?: Table, b?: Table): boolean {
  const outline = (table?: Table): string =>
    encode(withoutOrigin(table), (array) => ({ $array: kernel.names.get(array) }));
  return outline(a) === outline(b);
}

export const resultText = ({ status, result }: Widget): string =>
  encode(status === "failed" ? null : result, (array) => [...array] as never);

/**
 * Tell the kernel of a state, by way of the backend, so that only new arrays are sent. This gives
 * the kernel's revision, and the state's arrays by the names that they now have there.
 */
export async function report(
  kernel: Kernel,
  backend: Backend,
  state: State,
  news: object,
): Promise<{ revision: number; arrays: Map<string, Numbers> }> {
  const figure = { ...state, table: withoutOrigin(state.table) };
  const { revision, names } = await backend.call<{ revision: number; names: string[] }>(kernel, {
    view: "report",
    state: { ...news, state: figure },
  });
  const arrays = new Map<string, Numbers>();
  let place = 0;
  encode(figure, (array) => {
    kernel.names.set(array, names[place]);
    arrays.set(names[place++], array);
    return {};
  });
  return { revision, arrays };
}
