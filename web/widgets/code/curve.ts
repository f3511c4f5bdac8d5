/** A cell's `predict`, on its figure's plot. It is dashed and named, so colour is not its only cue. */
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

const DASHES = [9, 7];
const LONGEST_NAME = 220;

export function paintCurve(plot: Plot, { x, y, name, isOld }: Curve): void {
  const alpha = isOld ? 0.4 : 1;
  plot.clipped(() => curve(plot, x, y, { hue: "yours", width: 3, dash: DASHES, alpha }));
  const [across, up] = [plot.x.domain(), plot.y.domain()];
  const start = y.findIndex(
    (height, i) => !Number.isNaN(height) && !isOutside(up, height) && !isOutside(across, x[i]),
  );
  if (start < 0) return;
  // The figure's own curves are named at their right ends.
  label(plot, isOld ? `earlier data: ${name}` : name, x[start], y[start], {
    hue: "yours",
    lift: 14,
    along: [x, y],
    maxWidth: LONGEST_NAME,
  });
}

export const describeCurve = ({ name, isOld }: Curve): string =>
  `A dashed curve from a code cell, “${name}”, is drawn over it${isOld ? ", for earlier data" : ""}.`;
