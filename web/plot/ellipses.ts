/** The contours of a quadratic loss, as fitscope/views/contours.py describes them. */
import { curve, type Stroke } from "./lines.ts";
import type { Plot } from "./plot.ts";

export interface Ellipses {
  centre: number[];
  axes: number[][];
}

const TURNS = Array.from({ length: 181 }, (_, i) => (i * Math.PI) / 90);

/** The contour on which the loss is `radius` squared above its least. */
export function contour(
  plot: Plot,
  { centre, axes }: Ellipses,
  radius: number,
  style: Stroke,
): void {
  const [xs, ys] = centre.map((middle, k) =>
    TURNS.map(
      (turn) => middle + radius * (axes[0][k] * Math.cos(turn) + axes[1][k] * Math.sin(turn)),
    ),
  );
  curve(plot, xs, ys, style);
}
