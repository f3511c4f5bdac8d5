/** Style sheets for the page itself, and for shadow roots, which no content security policy refuses. */
import { unsafeCSS } from "lit";

const sheets = new Map<string, CSSStyleSheet>();

/** Apply a style sheet to the document or the shadow root that holds this node. */
export function addStyles(node: Node, css: string): void {
  const root = node.getRootNode() as Document | ShadowRoot;
  const sheet = sheets.get(css) ?? (unsafeCSS(css).styleSheet as CSSStyleSheet);
  sheets.set(css, sheet);
  if (root.adoptedStyleSheets.includes(sheet)) return;
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
