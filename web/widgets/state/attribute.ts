import type { ReactiveElement } from "lit";
import { property } from "lit/decorators.js";
import { attributeName, type Store } from "./store.ts";

/** What a page may assign to an attribute's property. It reads back as a boolean or a number. */
export type Flag = boolean | string | null;
export type Numeric = number | string | null;

interface Holder extends ReactiveElement {
  storeOf(name: string): Store<Record<string, unknown>>;
}

/**
 * Makes a field, and the attribute of that name, a view of the setting of that name. `format`
 * is for a property that reads back in another form than the state holds.
 */
export const attribute =
  <Value>(format: (value?: Value) => unknown = (value) => value) =>
  (prototype: ReactiveElement, name: string): void => {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Holder) {
        return format(this.storeOf(name).value[name] as Value);
      },
      set(this: Holder, given: unknown) {
        this.storeOf(name).offer(name, given);
      },
    });
    property({ attribute: attributeName(name), noAccessor: true })(prototype, name);
  };
