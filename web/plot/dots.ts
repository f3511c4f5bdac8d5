/** Points, from one to a million. */
import { fill, stroke } from "./lines.ts";
import { channels, type Hue } from "./palette.ts";
import type { Pixel, Plot } from "./plot.ts";
import type { Scale } from "./scales.ts";

/** Beyond this many marks, writing pixels is far quicker than filling paths. */
export const MANY = 1200;
/** Beyond this many, a kept picture of them is quicker than drawing them again. */
const WORTH_KEEPING = 250;

export interface DotStyle {
  hue?: Hue;
  radius?: number;
  /** A row to leave out, such as the one being dragged. */
  skip?: number;
}

export const dotRadius = (count: number): number =>
  count <= 40 ? 4.5 : count <= 150 ? 3.6 : count <= MANY ? 2.6 : count <= 30_000 ? 1.5 : 0.8;

/** A linear scale as bare arithmetic, for loops over every row. */
export function affine(scale: Scale, ratio = 1): (value: number) => number {
  const [[low, high], [start, end]] = [scale.domain(), scale.range()];
  const [offset, factor] = [start * ratio, ((end - start) * ratio) / (high - low)];
  return (value) => offset + (value - low) * factor;
}

export function disc(plot: Plot, x: number, y: number, radius: number, hue: Hue, alpha = 1): void {
  fill(plot, hue, alpha, (path) => path.arc(plot.x(x), plot.y(y), radius, 0, 2 * Math.PI));
  // A faint one is a highlight, which comes and goes with the pointer.
  if (alpha === 1) plot.marks.push({ kind: "dots", xs: [x], ys: [y], radius });
}

export function ring(plot: Plot, x: number, y: number, radius: number, hue: Hue): void {
  stroke(plot, { hue }, (path) => path.arc(plot.x(x), plot.y(y), radius, 0, 2 * Math.PI));
  plot.marks.push({ kind: "dots", xs: [x], ys: [y], radius });
}

/** Count the dots over each device pixel, then shade by the count. */
function raster(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  style: Required<DotStyle>,
): void {
  const { context, ratio } = plot;
  const { width, height } = context.canvas;
  const [toX, toY] = [affine(plot.x, ratio), affine(plot.y, ratio)];
  const radius = style.radius * ratio;
  const reach = Math.floor(radius);
  const stamp: number[] = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      if (Math.hypot(dx, dy) <= radius) stamp.push(dy * width + dx);
    }
  }
  const counts = new Uint8ClampedArray(width * height);
  for (let i = 0; i < xs.length; i++) {
    const x = toX(xs[i]);
    const y = toY(ys[i]);
    if (i === style.skip || !(x >= reach && x < width - reach && y >= 0 && y < height)) continue;
    const centre = (y | 0) * width + (x | 0);
    for (let k = 0; k < stamp.length; k++) counts[centre + stamp[k]]++;
  }
  const [red, green, blue] = channels(plot.colour(style.hue));
  const clearness = xs.length > 200_000 ? 0.95 : 0.78;
  const shades = new Uint8Array(1024);
  for (let count = 1; count < 256; count++) {
    shades.set([red, green, blue, 240 * (1 - 0.8 * clearness ** count)], 4 * count);
  }
  const image = context.createImageData(width, height);
  const [pixels, shade] = [new Uint32Array(image.data.buffer), new Uint32Array(shades.buffer)];
  for (let i = 0; i < counts.length; i++) pixels[i] = shade[counts[i]];
  context.putImageData(image, 0, 0);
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

/** A scatter on linear axes. Rows with a missing value are passed over. */
export function dots(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  style: DotStyle = {},
): void {
  const { hue = "point", radius = dotRadius(xs.length), skip = -1 } = style;
  const paint = (): void =>
    (xs.length > MANY ? raster : circles)(plot, xs, ys, { hue, radius, skip });
  if (xs.length > WORTH_KEEPING) plot.layer(`dots ${hue}`, [xs, ys, radius, skip], paint);
  else paint();
  plot.marks.push({ kind: "dots", xs, ys, radius });
}

/** The row of the nearest point within `reach` pixels, on linear axes. `skip` is a row to pass over. */
export function nearest(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  at: Pixel,
  reach: number,
  skip = -1,
): number | undefined {
  const [toX, toY] = [affine(plot.x), affine(plot.y)];
  let [row, least] = [-1, reach * reach];
  for (let i = 0; i < xs.length; i++) {
    const distance = (toX(xs[i]) - at.x) ** 2 + (toY(ys[i]) - at.y) ** 2;
    if (distance <= least && i !== skip) [row, least] = [i, distance];
  }
  return row < 0 ? undefined : row;
}
