/** Points, from one to a million. */
import { fill, stroke } from "./lines.ts";
import type { Hue } from "./palette.ts";
import type { Pixel, Plot } from "./plot.ts";
import { raster } from "./raster.ts";
import { toPixels } from "./scales.ts";

/** Beyond this many marks, writing pixels is far quicker than filling paths. */
export const MANY = 1200;
/** Beyond this many, a kept picture of them is quicker than drawing them again. */
export const WORTH_KEEPING = 250;
/** Beyond this many, each plot of them is painted in a turn of its own. */
export const MOST_AT_ONE_GO = 200_000;

export interface DotStyle {
  hue?: Hue;
  radius?: number;
  /** A row to leave out, such as the one being dragged. */
  skip?: number;
}

export const dotRadius = (count: number): number =>
  count <= 40 ? 4.5 : count <= 150 ? 3.6 : count <= MANY ? 2.6 : count <= 30_000 ? 1.5 : 0.8;

export function disc(plot: Plot, x: number, y: number, radius: number, hue: Hue, alpha = 1): void {
  fill(plot, hue, alpha, (path) => path.arc(plot.x(x), plot.y(y), radius, 0, 2 * Math.PI));
  // A faint one is a highlight, which comes and goes with the pointer.
  if (alpha === 1) plot.marks.push({ kind: "dots", xs: [x], ys: [y], radius });
}

export function ring(plot: Plot, x: number, y: number, radius: number, hue: Hue): void {
  stroke(plot, { hue }, (path) => path.arc(plot.x(x), plot.y(y), radius, 0, 2 * Math.PI));
  plot.marks.push({ kind: "dots", xs: [x], ys: [y], radius });
}

function circles(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  style: Required<DotStyle>,
): void {
  const { context } = plot;
  context.save();
  context.fillStyle = plot.colour(style.hue);
  context.globalAlpha = xs.length > 40 ? 0.65 : 0.85;
  for (let i = 0; i < xs.length; i++) {
    if (i === style.skip) continue;
    context.beginPath();
    context.arc(plot.x(xs[i]), plot.y(ys[i]), style.radius, 0, 2 * Math.PI);
    context.fill();
  }
  context.restore();
}

/** Plain dots. Rows with a missing value are passed over. */
export function dots(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  style: DotStyle = {},
): void {
  const { hue = "point", radius = dotRadius(xs.length), skip = -1 } = style;
  const paint = (): void =>
    xs.length > MANY
      ? raster(plot, xs, ys, { hues: [hue], radius, skip })
      : circles(plot, xs, ys, { hue, radius, skip });
  if (xs.length > WORTH_KEEPING) plot.layer(`dots ${hue}`, [xs, ys, radius, skip], paint);
  else paint();
  plot.marks.push({ kind: "dots", xs, ys, radius });
}

/** The row of the nearest point within `reach` pixels. `skip` is a row to pass over. */
export function nearest(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  at: Pixel,
  reach: number,
  skip = -1,
): number | undefined {
  const [toX, toY] = [toPixels(plot.x), toPixels(plot.y)];
  let [row, least] = [-1, reach * reach];
  for (let i = 0; i < xs.length; i++) {
    const distance = (toX(xs[i]) - at.x) ** 2 + (toY(ys[i]) - at.y) ** 2;
    if (distance <= least && i !== skip) [row, least] = [i, distance];
  }
  return row < 0 ? undefined : row;
}
