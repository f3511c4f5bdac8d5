/** Select a row on a plot of results, by pointer or by keyboard. */
import { nearest } from "../../plot/dots.ts";
import { listen, listenToKeys } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Widget } from "../base/widget.ts";
import { NEXT, neighbour } from "../point-editor/point-keys.ts";
import type { Panel } from "./panels.ts";

export const PICKING_KEYS =
  "Arrow keys select the next point in their direction, Home and End the leftmost and rightmost, and Escape none.";

const ACROSS = new Map(Object.entries({ ...NEXT, arrowright: 1, arrowleft: -1, home: 1, end: -1 }));
const UPWARD = new Map(Object.entries({ arrowup: 1, arrowdown: -1 }));

export function pickOn(
  plot: Plot,
  widget: Widget,
  panel: () => Panel | undefined,
  onHover: (row?: number) => void,
): void {
  const rowAt = (at: Pixel | undefined, reach: number): number | undefined => {
    const points = panel();
    return at && points && nearest(plot, points.xs, points.ys, at, reach);
  };
  listen(plot, {
    tap: (at, reach) => widget.select(rowAt(at, reach) ?? null),
    hover(at, reach) {
      const row = rowAt(at, reach);
      onHover(row);
      return row === undefined ? undefined : "pointer";
    },
  });
  listenToKeys(plot, (event) => {
    const [key, points] = [event.key.toLowerCase(), panel()];
    if (key === "escape" && widget.selected !== null) {
      widget.select(null);
      return true;
    }
    const direction = ACROSS.get(key) ?? UPWARD.get(key);
    if (!direction || !points || event.ctrlKey || event.metaKey) return false;
    const [along, other] = UPWARD.has(key) ? [points.ys, points.xs] : [points.xs, points.ys];
    const row = widget.selected ?? -1;
    const afresh = key === "home" || key === "end" || Number.isNaN(along[row] + other[row]);
    widget.select(neighbour(along, other, afresh ? undefined : row, direction) ?? widget.selected);
    return true;
  });
}
