/** The contours of a quadratic loss, as fitscope/views/contours.py describes them. */
import { curve, fill, type Stroke } from "./lines.ts";
import type { Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";

export interface Ellipses {
  centre: number[];
  axes: number[][];
}

const TURNS = Array.from({ length: 181 }, (_, i) => (i * Math.PI) / 90);

function outline({ centre, axes }: Ellipses, radius: number): number[][] {
  return centre.map((middle, k) =>
    TURNS.map(
      (turn) => middle + radius * (axes[0][k] * Math.cos(turn) + axes[1][k] * Math.sin(turn)),
    ),
  );
}

/** The contour on which the loss is `radius` squared above its least. */
export function contour(plot: Plot, ellipses: Ellipses, radius: number, style: Stroke): void {
  const [xs, ys] = outline(ellipses, radius);
  curve(plot, xs, ys, style);
}

/** Tint all that lies within that contour. */
export function shadeInside(
  plot: Plot,
  ellipses: Ellipses,
  radius: number,
  hue: Hue,
  alpha: number,
): void {
  const [xs, ys] = outline(ellipses, radius);
  fill(plot, hue, alpha, (path) => {
    for (let i = 0; i < xs.length; i++) path.lineTo(plot.x(xs[i]), plot.y(ys[i]));
  });
}
