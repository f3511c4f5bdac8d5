/** The elements of live prose. All that they do is in live.ts, which only a page with one fetches. */
import { atNextRetry } from "../runtime/retry.ts";

function refresh(element: HTMLElement): void {
  import("./live.ts").then(
    (live) => live.refresh(element),
    () => atNextRetry(() => refresh(element)),
  );
}

class ProseElement extends HTMLElement {
  static observedAttributes = ["for", "of", "format"];

  connectedCallback(): void {
    refresh(this);
  }

  disconnectedCallback(): void {
    refresh(this);
  }

  attributeChangedCallback(): void {
    refresh(this);
  }
}

export function defineProse(): void {
  for (const tag of ["fitscope-set", "fitscope-value", "fitscope-scene"]) {
    if (!customElements.get(tag)) customElements.define(tag, class extends ProseElement {});
  }
}
