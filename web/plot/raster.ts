/** A crowd of dots, written as pixels: each is shaded by how many dots lie over it. */
import { asColumn } from "./domain.ts";
import { channels, type Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";
import { affineOf } from "./scales.ts";

export interface Crowd {
  hues: Hue[];
  /** Each row's place in `hues`. By default they all have the first. */
  groups?: ArrayLike<number>;
  /** That of every dot, or of each row's. */
  radius: number | ((row: number) => number);
  /** A row to leave out. */
  skip: number;
}

const LEVELS = 256;

/** The pixels of a dot, as offsets from its centre in a picture of this width. */
function stampOf(radius: number, width: number): Int32Array {
  const reach = Math.floor(radius);
  const stamp: number[] = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      if (Math.hypot(dx, dy) <= radius) stamp.push(dy * width + dx);
    }
  }
  return Int32Array.from(stamp);
}

/** For each hue in turn, its pixel under each count of dots. */
function shadesOf(plot: Plot, hues: Hue[], clearness: number): Uint32Array {
  const shades = new Uint8Array(4 * LEVELS * hues.length);
  hues.forEach((hue, group) => {
    const [red, green, blue] = channels(plot.colour(hue));
    for (let count = 1; count < LEVELS; count++) {
      const alpha = 240 * (1 - 0.8 * clearness ** count);
      shades.set([red, green, blue, alpha], 4 * (group * LEVELS + count));
    }
  });
  return new Uint32Array(shades.buffer);
}

/**
 * How many dots lie over each pixel, and the group of the last. This loop meets a million rows, so
 * it calls nothing that it need not.
 */
function tally(
  plot: Plot,
  xs: Float64Array,
  ys: Float64Array,
  { groups, radius, skip }: Crowd,
): [counts: Uint8ClampedArray, topmost: Uint8Array] {
  const { width, height } = plot.context.canvas;
  const { ratio } = plot;
  const { log: xIsLog, low: xLow, offset: xOffset, factor: xFactor } = affineOf(plot.x, ratio);
  const { log: yIsLog, low: yLow, offset: yOffset, factor: yFactor } = affineOf(plot.y, ratio);
  const counts = new Uint8ClampedArray(width * height);
  const topmost = new Uint8Array(width * height);
  const stampsByTenths: Int32Array[] = [];
  for (let i = 0; i < xs.length; i++) {
    const x = xOffset + ((xIsLog ? Math.log10(xs[i]) : xs[i]) - xLow) * xFactor;
    const y = yOffset + ((yIsLog ? Math.log10(ys[i]) : ys[i]) - yLow) * yFactor;
    const reach = (typeof radius === "number" ? radius : radius(i)) * ratio;
    if (i === skip || !(x >= reach && x < width - reach && y >= 0 && y < height)) continue;
    const tenths = (10 * reach) | 0;
    stampsByTenths[tenths] ??= stampOf(tenths / 10, width);
    const stamp = stampsByTenths[tenths];
    const centre = (y | 0) * width + (x | 0);
    for (let k = 0; k < stamp.length; k++) counts[centre + stamp[k]]++;
    if (groups) for (let k = 0; k < stamp.length; k++) topmost[centre + stamp[k]] = groups[i];
  }
  return [counts, topmost];
}

/** It replaces all that is on the canvas, so it belongs in a layer. */
export function raster(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  crowd: Crowd,
): void {
  const { context } = plot;
  const { width, height } = context.canvas;
  const [counts, topmost] = tally(plot, asColumn(xs), asColumn(ys), crowd);
  const shades = shadesOf(plot, crowd.hues, xs.length > 200_000 ? 0.95 : 0.78);
  const image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < counts.length; i++) pixels[i] = shades[topmost[i] * LEVELS + counts[i]];
  context.putImageData(image, 0, 0);
}
