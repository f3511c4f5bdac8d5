/** Which arrays the worker has. An array is never changed once made, so each is sent only once. */
import type { Request } from "./bridge.ts";
import { type Numbers, pack } from "./wire.ts";

const ids = new WeakMap<Numbers, number>();
let nextId = 0;

export function idOf(array: Numbers): number {
  const id = ids.get(array) ?? nextId++;
  ids.set(array, id);
  return id;
}

/** Equal for two states exactly when Python would be sent the same thing. */
export const fingerprint = (state: object): string => pack(state, idOf);

export class HeldArrays {
  private held = new Set<number>();
  /** What each caller sent last, which it is likely to send again. */
  private readonly kept = new Map<object, number[]>();

  request(caller: object, view: string, state: object): Request {
    const arrays = new Map<number, Numbers>();
    const json = pack(state, (array) => {
      arrays.set(idOf(array), array);
      return idOf(array);
    });
    this.kept.set(caller, [...arrays.keys()]);
    const before = this.held;
    this.held = new Set([...this.kept.values()].flat());
    return {
      view,
      state: json,
      hold: new Map([...arrays].filter(([id]) => !before.has(id))),
      release: [...before].filter((id) => !this.held.has(id)),
    };
  }

  forget(caller: object): boolean {
    return this.kept.delete(caller);
  }
}
