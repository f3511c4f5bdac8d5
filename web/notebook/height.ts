/** marimo's editor scrolls an output of over 610 px, so a figure's panels would open out of sight. */

/** The nearest ancestor that matches, even beyond the shadow roots that marimo puts a widget in. */
function around(element: Element, selector: string): HTMLElement | null {
  const root = element.getRootNode();
  const found = element.closest<HTMLElement>(selector);
  return found ?? (root instanceof ShadowRoot ? around(root.host, selector) : null);
}

/** This gives a function that puts the limit back. */
export function liftHeightLimit(place: HTMLElement): () => void {
  const output = around(place, ".marimo-cell .output-area");
  output?.style.setProperty("max-height", "none");
  return () => output?.style.removeProperty("max-height");
}
