/** The gaps between points and a straight line, as sticks or as squares. */
import { MANY } from "./dots.ts";
import { fill, heightAt, type Straight, stroke } from "./lines.ts";
import type { Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";
import { plotted, toPixels, unplotted } from "./scales.ts";

/** More squares than this would be one solid blot, so an even selection is drawn. */
export const MOST_SQUARES = 250;

/** The pixel at which the line passes above or below this x. */
const footAt = (plot: Plot, line: Straight, x: number): number =>
  plot.y(unplotted(plot.y, heightAt(line, plotted(plot.x, x))));

/** Every stick in a column of pixels touches the line, so together they make one stick. */
function crowdedSticks(
  plot: Plot,
  xs: Float64Array,
  ys: Float64Array,
  line: Straight,
  hue: Hue,
): void {
  const { context, width, ratio } = plot;
  const toX = toPixels(plot.x);
  const lowest = new Float64Array(width).fill(Infinity);
  const highest = new Float64Array(width).fill(-Infinity);
  for (let i = 0; i < xs.length; i++) {
    const x = toX(xs[i]);
    if (!(x >= 0 && x < width)) continue;
    if (ys[i] < lowest[x | 0]) lowest[x | 0] = ys[i];
    if (ys[i] > highest[x | 0]) highest[x | 0] = ys[i];
  }
  context.save();
  context.fillStyle = plot.colour(hue);
  context.globalAlpha = 0.25;
  // Whole device pixels are filled far faster than fractions.
  const snap = (pixel: number): number => Math.round(pixel * ratio) / ratio;
  for (let column = 0; column < width; column++) {
    if (lowest[column] > highest[column]) continue;
    const foot = footAt(plot, line, plot.x.invert(column + 0.5));
    const top = snap(Math.min(plot.y(highest[column]), foot));
    context.fillRect(column, top, 1, snap(Math.max(plot.y(lowest[column]), foot)) - top);
  }
  context.restore();
}

export function sticks(
  plot: Plot,
  xs: Float64Array,
  ys: Float64Array,
  line: Straight,
  hue: Hue,
): void {
  if (xs.length > MANY) {
    crowdedSticks(plot, xs, ys, line, hue);
    return;
  }
  stroke(plot, { hue, width: xs.length > 150 ? 1 : 1.4, alpha: 0.75 }, (path) => {
    xs.forEach((x, i) => {
      if (Number.isNaN(x + ys[i])) return;
      path.moveTo(plot.x(x), plot.y(ys[i]));
      path.lineTo(plot.x(x), footAt(plot, line, x));
    });
  });
}

export function squares(
  plot: Plot,
  xs: Float64Array,
  ys: Float64Array,
  line: Straight,
  hue: Hue,
): void {
  const step = Math.ceil(xs.length / MOST_SQUARES);
  for (let i = 0; i < xs.length; i += step) {
    const [x, y] = [plot.x(xs[i]), plot.y(ys[i])];
    const side = footAt(plot, line, xs[i]) - y;
    // Each square lies on the side away from the line, so that it does not cover it.
    const square = (path: CanvasPath): void => path.rect(x, y, line.slope < 0 ? side : -side, side);
    fill(plot, hue, xs.length > 40 ? 0.06 : 0.12, square);
    stroke(plot, { hue, width: 1, alpha: 0.4 }, square);
  }
}
