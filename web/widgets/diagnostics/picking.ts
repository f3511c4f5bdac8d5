/** Select a row on a plot of results, by pointer or by keyboard. */
import { nearest } from "../../plot/dots.ts";
import { listen, listenToKeys } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { NEXT, neighbour } from "../point-editor/point-keys.ts";
import type { Panel } from "./panels.ts";

export const PICKING_KEYS =
  "Arrow keys select the next point in their direction, Home and End the leftmost and rightmost, and Escape none.";

const ACROSS = new Map(Object.entries({ ...NEXT, arrowright: 1, arrowleft: -1, home: 1, end: -1 }));
const UPWARD = new Map(Object.entries({ arrowup: 1, arrowdown: -1 }));

interface Selection {
  row(): number | undefined;
  select(row: number | undefined): void;
}

export function pickOn(
  plot: Plot,
  selection: Selection,
  panel: () => Pick<Panel, "xs" | "ys"> | undefined,
  onHover: (row?: number) => void,
): void {
  const rowAt = (at: Pixel | undefined, reach: number): number | undefined => {
    const points = panel();
    return at && points && nearest(plot, points.xs, points.ys, at, reach);
  };
  listen(plot, {
    tap: (at, reach) => selection.select(rowAt(at, reach)),
    hover(at, reach) {
      const row = rowAt(at, reach);
      onHover(row);
      return row === undefined ? undefined : "pointer";
    },
  });
  listenToKeys(plot, (event) => {
    const [key, points, selected] = [event.key.toLowerCase(), panel(), selection.row()];
    if (key === "escape" && selected !== undefined) {
      selection.select(undefined);
      return true;
    }
    const direction = ACROSS.get(key) ?? UPWARD.get(key);
    if (!direction || !points || event.ctrlKey || event.metaKey) return false;
    const [along, other] = UPWARD.has(key) ? [points.ys, points.xs] : [points.xs, points.ys];
    const row = selected ?? -1;
    const afresh = key === "home" || key === "end" || Number.isNaN(along[row] + other[row]);
    selection.select(neighbour(along, other, afresh ? undefined : row, direction) ?? selected);
    return true;
  });
}
