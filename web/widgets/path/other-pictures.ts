/** The pictures that are fetched only when one is chosen. */
import { unsafeCSS } from "lit";
import styles from "./bars.css";
import { Bars } from "./bars.ts";
import type { Highlight, Picture } from "./picture.ts";
import { STABILITY } from "./stability.ts";
import { VALIDATION } from "./validation-plot.ts";

export function otherPictures(
  root: ShadowRoot,
  highlight: Highlight,
  refresh: () => void,
): Record<string, Picture> {
  root.adoptedStyleSheets.push(unsafeCSS(styles).styleSheet as CSSStyleSheet);
  return { bars: new Bars(highlight, refresh), cv: VALIDATION, stability: STABILITY };
}
