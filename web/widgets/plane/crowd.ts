/** Many points, with their residuals and shadows, written as pixels. The more opaque mark wins. */
import { extent } from "../../plot/domain.ts";
import { channels, type Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import { HOLE, type Seen } from "./points.ts";

/** Beyond this many points, filling a path for each would take longer than a frame. */
export const CROWD = 250;

/** Out of 255. Points on the far side of the plane are paler. */
const OPACITY = { shadow: 44, residual: 96, far: 150, near: 255 };

/** Pixels, each with its offset from a mark's centre. */
interface Stamp {
  offsets: Int32Array;
  pixels: Uint32Array;
}

/** Pixels that are put on a canvas replace what is there, so they go by way of another. */
interface Scratch {
  image: ImageData;
  sheet: HTMLCanvasElement;
}

const scratches = new WeakMap<Plot, Scratch>();

/** It is kept, because fresh memory for every frame would cost more than the drawing. */
function scratchOf(plot: Plot): Scratch {
  const { width, height } = plot.context.canvas;
  const kept = scratches.get(plot);
  if (kept?.image.width === width && kept.image.height === height) return kept;
  const sheet = Object.assign(document.createElement("canvas"), { width, height });
  const scratch = { sheet, image: new ImageData(width, height) };
  scratches.set(plot, scratch);
  return scratch;
}

/** A pixel as four bytes, with its opacity at the top. */
const pixelOf = ([red, green, blue]: Uint8ClampedArray, opacity: number): number =>
  (red | (green << 8) | (blue << 16) | (opacity << 24)) >>> 0;

/** A disc with a soft edge, in a picture of this width. `pixelAt` takes a distance and a cover. */
function discStamp(
  radius: number,
  width: number,
  pixelAt: (distance: number, cover: number) => number,
): Stamp {
  const reach = Math.ceil(radius);
  const [offsets, pixels]: number[][] = [[], []];
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      const distance = Math.hypot(across, down);
      const cover = Math.min(radius + 0.5 - distance, 1);
      if (cover <= 0) continue;
      offsets.push(down * width + across);
      pixels.push(pixelAt(distance, cover));
    }
  }
  return { offsets: Int32Array.from(offsets), pixels: Uint32Array.from(pixels) };
}

function press(picture: Uint32Array, { offsets, pixels }: Stamp, centre: number): void {
  for (let k = 0; k < offsets.length; k++) {
    const i = centre + offsets[k];
    if (pixels[k] >>> 24 >= picture[i] >>> 24) picture[i] = pixels[k];
  }
}

export function paintCrowd(plot: Plot, points: Seen[], seesTop: boolean, residuals: boolean): void {
  const { context, ratio } = plot;
  const hues: Hue[] = ["ink", "residual", "point", "paper"];
  const [ink, residual, point, paper] = hues.map((hue) => channels(plot.colour(hue)));
  const { width, height } = context.canvas;
  const { sheet, image } = scratchOf(plot);
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const indexOf = (x: number, y: number): number =>
    Math.round(Math.min(Math.max(y * ratio, 0), height - 1)) * width + Math.round(x * ratio);

  const shadow = discStamp(ratio, width, (_, cover) => pixelOf(ink, cover * OPACITY.shadow));
  for (const { x, floor } of points) press(pixels, shadow, indexOf(x, floor));

  const stick = pixelOf(residual, OPACITY.residual);
  for (const { x, y, foot } of residuals ? points : []) {
    const end = indexOf(x, Math.max(y, foot));
    for (let i = indexOf(x, Math.min(y, foot)); i <= end; i += width) pixels[i] = stick;
  }

  const stampsByQuarters: Stamp[][] = [[], []];
  for (const { x, y, radius, isAbove } of points) {
    const stamps = stampsByQuarters[+isAbove];
    const quarters = Math.round(4 * radius * ratio);
    stamps[quarters] ??= discStamp(quarters / 4, width, (distance, cover) => {
      const inHole = !isAbove && distance < (HOLE * quarters) / 4;
      const opacity = isAbove === seesTop ? OPACITY.near : OPACITY.far;
      return pixelOf(inHole ? paper : point, cover * opacity);
    });
    press(pixels, stamps[quarters], indexOf(x, y));
  }

  // Only the columns that hold something are copied. The largest point is the last.
  const [first, last] = extent(points.map(({ x }) => x)) ?? [0, 0];
  const margin = points[points.length - 1].radius + 2;
  const left = Math.floor((first - margin) * ratio);
  const across = Math.ceil((last + margin) * ratio) - left;
  sheet.getContext("2d")?.putImageData(image, 0, 0, left, 0, across, height);
  context.drawImage(
    sheet,
    left,
    0,
    across,
    height,
    left / ratio,
    0,
    across / ratio,
    height / ratio,
  );
}
