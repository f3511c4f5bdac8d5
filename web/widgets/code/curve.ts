/** A cell's `predict`, on its figure's plot. It has a name and a pattern, so colour is not its only cue. */
import { isOutside } from "../../plot/domain.ts";
import { label } from "../../plot/labels.ts";
import { curve } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";

export interface Curve {
  x: Float64Array;
  y: Float64Array;
  name: string;
  /** It was computed from data that has changed since. */
  isOld: boolean;
}

/** The reader's own line has the same colour, and plain dashes. */
const DASH_DOT = [12, 5, 3, 5];
const LONGEST_NAME = 220;

export function paintCurve(plot: Plot, { x, y, name, isOld }: Curve): void {
  const alpha = isOld ? 0.4 : 1;
  plot.clipped(() => curve(plot, x, y, { hue: "yours", width: 3, dash: DASH_DOT, alpha }));
  const [across, up] = [plot.x.domain(), plot.y.domain()];
  const start = y.findIndex(
    (height, i) => !Number.isNaN(height) && !isOutside(up, height) && !isOutside(across, x[i]),
  );
  if (start < 0) return;
  // The figure's own curves are named at their right ends.
  label(plot, isOld ? `out of date: ${name}` : name, x[start], y[start], {
    hue: "yours",
    lift: 14,
    along: [x, y],
    maxWidth: LONGEST_NAME,
  });
}

export const describeCurve = ({ name, isOld }: Curve): string =>
  `A curve from a code cell, “${name}”, is drawn over it${isOld ? ", for earlier data" : ""}.`;
