/** The points: solid above the plane and hollow below it, each with a residual and a shadow. */
import { dotRadius } from "../../plot/dots.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Camera } from "./camera.ts";
import { heightOf, type Scene } from "./scene.ts";

export interface Seen extends Pixel {
  row: number;
  /** The heights on the canvas of the plane and of the floor, straight above or below it. */
  foot: number;
  floor: number;
  radius: number;
  isAbove: boolean;
}

/** Beyond this many points, marks are made small and plain enough to draw within a frame. */
const CROWD = 500;
/** A point at the back is this share smaller than one in the middle, and one at the front larger. */
const NEARNESS = 0.2;

/** From the back to the front. */
export function pointsSeen({ a, b, up, rows, fitted }: Scene, camera: Camera): Seen[] {
  const usual = dotRadius(rows.length) * 1.1;
  return Array.from(rows, (row, i) => {
    const { x, y } = camera.pixel(a[i], b[i], up[i]);
    const residual = up[i] - heightOf(fitted, a[i], b[i]);
    return {
      x,
      y,
      row,
      foot: y + camera.rise * residual,
      floor: y + camera.rise * (up[i] + 1),
      radius: usual * (1 - NEARNESS * camera.depth(a[i], b[i])),
      isAbove: residual >= -1e-9,
    };
  }).sort((one, other) => one.radius - other.radius);
}

/** Fill a box on whole device pixels, which is many times faster than a smoothed one. */
function block(
  { context, ratio }: Plot,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  const snap = (pixels: number): number => Math.round(pixels * ratio) / ratio;
  context.fillRect(snap(x - width / 2), snap(y), snap(width), snap(height));
}

/** On the floor, the shadows are a scatter of one predictor against the other. */
export function paintShadows(plot: Plot, points: Seen[], flatness: number): void {
  const { context } = plot;
  context.fillStyle = plot.colour("ink");
  context.globalAlpha = points.length > CROWD ? 0.1 : 0.16;
  for (const { x, floor, radius } of points) {
    if (points.length > CROWD) block(plot, x, floor - 0.5, 2, 1);
    else {
      context.beginPath();
      context.ellipse(x, floor, radius, radius * flatness, 0, 0, 2 * Math.PI);
      context.fill();
    }
  }
  context.globalAlpha = 1;
}

/** `count` is that of all the points, on both sides of the plane. */
export function paintResiduals(plot: Plot, points: Seen[], count: number): void {
  const { context } = plot;
  const width = count > CROWD ? 1 / plot.ratio : count > 150 ? 1 : 1.4;
  context.fillStyle = plot.colour("residual");
  context.globalAlpha = count > CROWD ? 0.3 : count > 150 ? 0.4 : 0.85;
  for (const { x, y, foot } of points) {
    block(plot, x, y, width, foot - y);
    if (count <= 150) block(plot, x, foot - 0.5, width + 4, 1);
  }
  context.globalAlpha = 1;
}

export function paintDot(plot: Plot, x: number, y: number, radius: number, isAbove: boolean): void {
  const { context } = plot;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = plot.colour("point");
  context.fill();
  if (isAbove) return;
  context.beginPath();
  context.arc(x, y, 0.62 * radius, 0, 2 * Math.PI);
  context.fillStyle = plot.colour("paper");
  context.fill();
}

export function paintDots(plot: Plot, points: Seen[]): void {
  for (const { x, y, radius, isAbove } of points) paintDot(plot, x, y, radius, isAbove);
}
