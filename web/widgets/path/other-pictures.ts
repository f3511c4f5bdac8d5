/** The pictures that are fetched only when one is chosen. */

import { addStyles } from "../../plot/sheets.ts";
import type { DrawingHost } from "../base/hosts.ts";
import styles from "./bars.css";
import { Bars } from "./bars.ts";
import type { Highlight, Picture } from "./picture.ts";
import { STABILITY } from "./stability.ts";
import type { PathState } from "./state.ts";
import { VALIDATION } from "./validation-plot.ts";

export function otherPictures(
  { root, store, requestUpdate }: DrawingHost<PathState>,
  highlight: Highlight,
): Record<string, Picture> {
  addStyles(root, styles);
  return { bars: new Bars(store, highlight, requestUpdate), cv: VALIDATION, stability: STABILITY };
}
