/** The gaps between points and a straight line, as sticks or as squares. */
import { MANY } from "./dots.ts";
import { heightAt, type Straight } from "./lines.ts";
import type { Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";
import { plotted, toPixels, unplotted } from "./scales.ts";

/** More squares than this would be one solid blot, so an even selection is drawn. */
export const MOST_SQUARES = 250;

/** The pixel at which the line passes above or below this x. */
const footAt = (plot: Plot, line: Straight, x: number): number =>
  plot.y(unplotted(plot.y, heightAt(line, plotted(plot.x, x))));

type Box = (x0: number, y0: number, x1: number, y1: number) => void;

/** Fill upright boxes, on whole device pixels, which is many times faster than a smoothed path. */
function boxes(plot: Plot, hue: Hue, alpha: number, paint: (box: Box) => void): void {
  const { context, ratio } = plot;
  const snap = (pixel: number): number => Math.round(pixel * ratio) / ratio;
  context.save();
  context.fillStyle = plot.colour(hue);
  context.globalAlpha = alpha;
  paint((x0, y0, x1, y1) => {
    const [left, top] = [snap(x0), snap(y0)];
    context.fillRect(left, top, snap(x1 - x0), snap(y1) - top);
  });
  context.restore();
}

/** Every stick in a column of pixels touches the line, so together they make one stick. */
function crowdedSticks(
  plot: Plot,
  xs: Float64Array,
  ys: Float64Array,
  line: Straight,
  box: Box,
): void {
  const { width } = plot;
  const toX = toPixels(plot.x);
  const lowest = new Float64Array(width).fill(Infinity);
  const highest = new Float64Array(width).fill(-Infinity);
  for (let i = 0; i < xs.length; i++) {
    const x = toX(xs[i]);
    if (!(x >= 0 && x < width)) continue;
    if (ys[i] < lowest[x | 0]) lowest[x | 0] = ys[i];
    if (ys[i] > highest[x | 0]) highest[x | 0] = ys[i];
  }
  for (let column = 0; column < width; column++) {
    if (lowest[column] > highest[column]) continue;
    const foot = footAt(plot, line, plot.x.invert(column + 0.5));
    const [top, bottom] = [plot.y(highest[column]), plot.y(lowest[column])];
    box(column, Math.min(top, foot), column + 1, Math.max(bottom, foot));
  }
}

export function sticks(
  plot: Plot,
  xs: Float64Array,
  ys: Float64Array,
  line: Straight,
  hue: Hue,
): void {
  if (xs.length > MANY) {
    boxes(plot, hue, 0.25, (box) => crowdedSticks(plot, xs, ys, line, box));
    return;
  }
  const [half, alpha] = xs.length > 150 ? [0.5, 0.45] : [0.7, 0.8];
  boxes(plot, hue, alpha, (box) => {
    for (let i = 0; i < xs.length; i++) {
      const x = plot.x(xs[i]);
      box(x - half, plot.y(ys[i]), x + half, footAt(plot, line, xs[i]));
    }
  });
}

export function squares(
  plot: Plot,
  xs: Float64Array,
  ys: Float64Array,
  line: Straight,
  hue: Hue,
): void {
  const corners: Parameters<Box>[] = [];
  for (let i = 0; i < xs.length; i += Math.ceil(xs.length / MOST_SQUARES)) {
    const [x, y, foot] = [plot.x(xs[i]), plot.y(ys[i]), footAt(plot, line, xs[i])];
    // Each square lies on the side away from the line, so that it does not cover it.
    corners.push([x, y, line.slope < 0 ? x + (foot - y) : x - (foot - y), foot]);
  }
  boxes(plot, hue, xs.length > 40 ? 0.06 : 0.12, (box) => {
    for (const square of corners) box(...square);
  });
  boxes(plot, hue, 0.4, (box) => {
    for (const [x0, y0, x1, y1] of corners) {
      for (const x of [x0, x1]) box(x - 0.5, y0, x + 0.5, y1);
      for (const y of [y0, y1]) box(x0, y - 0.5, x1, y + 0.5);
    }
  });
}
