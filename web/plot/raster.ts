/** A crowd of dots, written as pixels: each is shaded by how many dots lie over it. */
import { channels, type Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";
import { toPixels } from "./scales.ts";

export interface Crowd {
  hues: Hue[];
  /** Each row's place in `hues`. By default they all have the first. */
  groups?: ArrayLike<number>;
  radiusOf(row: number): number;
  /** A row to leave out. */
  skip: number;
}

const LEVELS = 256;

/** The pixels of a dot, as offsets from its centre in a picture of this width. */
function stampOf(radius: number, width: number): number[] {
  const reach = Math.floor(radius);
  const stamp: number[] = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      if (Math.hypot(dx, dy) <= radius) stamp.push(dy * width + dx);
    }
  }
  return stamp;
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

/** It replaces all that is on the canvas, so it belongs in a layer. */
export function raster(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  { hues, groups, radiusOf, skip }: Crowd,
): void {
  const { context, ratio } = plot;
  const { width, height } = context.canvas;
  const [toX, toY] = [toPixels(plot.x, ratio), toPixels(plot.y, ratio)];
  const counts = new Uint8ClampedArray(width * height);
  const topmost = new Uint8Array(width * height);
  const stampsByTenths: number[][] = [];
  for (let i = 0; i < xs.length; i++) {
    const x = toX(xs[i]);
    const y = toY(ys[i]);
    const radius = radiusOf(i) * ratio;
    if (i === skip || !(x >= radius && x < width - radius && y >= 0 && y < height)) continue;
    const tenths = Math.floor(10 * radius);
    stampsByTenths[tenths] ??= stampOf(tenths / 10, width);
    const stamp = stampsByTenths[tenths];
    const centre = (y | 0) * width + (x | 0);
    for (let k = 0; k < stamp.length; k++) counts[centre + stamp[k]]++;
    if (groups) for (let k = 0; k < stamp.length; k++) topmost[centre + stamp[k]] = groups[i];
  }
  const shades = shadesOf(plot, hues, xs.length > 200_000 ? 0.95 : 0.78);
  const image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < counts.length; i++) pixels[i] = shades[topmost[i] * LEVELS + counts[i]];
  context.putImageData(image, 0, 0);
}
