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

/** The share of a hollow point's radius that is empty. */
export const HOLE = 0.62;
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

/** On the floor, the shadows are a scatter of one predictor against the other. */
export function paintShadows(plot: Plot, points: Seen[], flatness: number): void {
  const { context } = plot;
  context.fillStyle = plot.colour("ink");
  context.globalAlpha = 0.16;
  for (const { x, floor, radius } of points) {
    context.beginPath();
    context.ellipse(x, floor, radius, radius * flatness, 0, 0, 2 * Math.PI);
    context.fill();
  }
  context.globalAlpha = 1;
}

/** Each stick has a foot where it meets the plane. They lie on whole device pixels, to be sharp. */
export function paintResiduals(plot: Plot, points: Seen[]): void {
  const { context, ratio } = plot;
  const snap = (pixels: number): number => Math.round(pixels * ratio) / ratio;
  const [width, toe] = [snap(1.4), snap(2)];
  context.fillStyle = plot.colour("residual");
  context.globalAlpha = 0.8;
  for (const { x, y, foot } of points) {
    const left = snap(x - width / 2);
    context.fillRect(left, snap(y), width, snap(foot) - snap(y));
    context.fillRect(left - toe, snap(foot), width + 2 * toe, snap(1));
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
  context.arc(x, y, HOLE * radius, 0, 2 * Math.PI);
  context.fillStyle = plot.colour("paper");
  context.fill();
}

export function paintDots(plot: Plot, points: Seen[]): void {
  for (const { x, y, radius, isAbove } of points) paintDot(plot, x, y, radius, isAbove);
}
