/**
 * Enough of a browser for an element to work out its result in the kernel's QuickJS. Nothing is
 * ever on a page, so nothing is painted, and no timer fires.
 */
import { Collator, grouped, ListFormat } from "./english.ts";
import { Blob, TextDecoder, TextEncoder, URLSearchParams } from "./text.ts";

const nothing = (): null => null;

const NOT_ON_A_PAGE: Record<PropertyKey, unknown> = {
  isConnected: false,
  activeElement: null,
  matches: nothing,
  querySelector: nothing,
  // biome-ignore lint/suspicious/noThenProperty: or `await` would take it for a promise
  then: undefined,
  [Symbol.iterator]: () => [].values(),
  [Symbol.toPrimitive]: () => "",
};

/** It has every property, takes every call, and does nothing. */
// biome-ignore lint/complexity/useArrowFunction: `new` must work on it
export const inert: never = new Proxy(function () {}, {
  get: (_, name) => (Object.hasOwn(NOT_ON_A_PAGE, name) ? NOT_ON_A_PAGE[name] : inert),
  set: () => true,
  apply: () => inert,
  construct: () => inert,
}) as never;

class HTMLElement {}
const METHODS = ["addEventListener", "dispatchEvent", "querySelector", "closest"];
for (const name of [...METHODS, "getAttribute", "setAttribute", "removeAttribute"]) {
  Reflect.set(HTMLElement.prototype, name, nothing);
}

export const defined = new Map<string, CustomElementConstructor>();

const INERT = [
  ...["document", "navigator", "addEventListener", "removeEventListener", "CustomEvent"],
  ...["IntersectionObserver", "ResizeObserver", "MutationObserver", "AbortController"],
  ...["setTimeout", "clearTimeout", "requestAnimationFrame", "cancelAnimationFrame"],
];

Object.assign(globalThis, Object.fromEntries(INERT.map((name) => [name, inert])), {
  ...{ HTMLElement, Blob, TextDecoder, TextEncoder, URLSearchParams },
  customElements: { get: defined.get.bind(defined), define: defined.set.bind(defined) },
  matchMedia: (query: string) => ({ matches: query.includes("reduce") }),
  CSSStyleSheet: class {},
  Intl: { Collator, ListFormat },
});

Number.prototype.toLocaleString = function (this: number) {
  return grouped(this);
};
String.prototype.localeCompare = function (
  this: string,
  other,
  _locale?: unknown,
  options?: object,
) {
  return new Collator("en", options).compare(this, other);
};
