/** Which arrays the worker has. An array is never changed once made, so each is sent only once. */

import { type Numbers, toMessage } from "../data/codec.ts";
import type { Request } from "./bridge.ts";

const ids = new WeakMap<Numbers, number>();
let nextId = 0;

export function idOf(array: Numbers): number {
  const id = ids.get(array) ?? nextId++;
  ids.set(array, id);
  return id;
}

/** Equal for two states exactly when Python would be sent the same thing. */
export const fingerprint = (state: object): string => toMessage(state, idOf);

/** The one place at which two columns differ, if there is just one, as after a drag. */
function onlyDifference(before: Numbers | undefined, after: Numbers): number | undefined {
  if (!(before instanceof Float64Array && after instanceof Float64Array)) return undefined;
  if (before.length !== after.length || !after.length) return undefined;
  let found: number | undefined;
  for (let i = 0; i < after.length; i++) {
    if (Object.is(before[i], after[i])) continue;
    if (found !== undefined) return undefined;
    found = i;
  }
  return found ?? 0;
}

export class HeldArrays {
  private held = new Set<number>();
  /** What each caller sent last, which it is likely to send again, or nearly. */
  private readonly kept = new Map<object, Numbers[]>();

  request(caller: object, view: string, state: object): Request {
    const arrays = new Set<Numbers>();
    const json = toMessage(state, (array) => {
      arrays.add(array);
      return idOf(array);
    });
    const [before, previous] = [this.held, this.kept.get(caller) ?? []];
    this.kept.set(caller, [...arrays]);
    this.held = new Set([...this.kept.values()].flat().map(idOf));
    const release = [...before].filter((id) => !this.held.has(id));
    const request: Request = { view, state: json, hold: new Map(), patch: [], release };
    [...arrays].forEach((array, place) => {
      if (before.has(idOf(array))) return;
      const index = onlyDifference(previous[place], array);
      if (index === undefined) request.hold.set(idOf(array), array);
      else request.patch.push([idOf(array), idOf(previous[place]), index, array[index]]);
    });
    return request;
  }

  /** Whether any array was kept for it. */
  forget(caller: object): boolean {
    const arrays = this.kept.get(caller) ?? [];
    this.kept.delete(caller);
    return arrays.length > 0;
  }
}
