/** Curves, rules and bands, in the data's units. A gap in the values is a gap in the curve. */
import type { Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";
import { plotted, unplotted } from "./scales.ts";

export interface Stroke {
  hue: Hue;
  width?: number;
  alpha?: number;
  dash?: number[];
}

export const DASHED = [5, 4];
/** A label may lie across a curve that is no more opaque than this. */
const FAINT = 0.3;
/**
 * A faint line looks the same with all its ink in one device pixel, and without a GPU such a
 * hairline is drawn nine times as fast.
 */
const MOST_HAIRLINE_INK = 0.6;

// A canvas drops a path that strays absurdly far, and dashes all of a long one.
const tame = (pixel: number): number => Math.min(Math.max(pixel, -1e5), 1e5);

/** Stroke whatever `trace` adds to the path, in pixels. */
export function stroke(plot: Plot, style: Stroke, trace: (path: CanvasPath) => void): void {
  const { context, ratio } = plot;
  const { hue, width = 2, alpha = 1, dash } = style;
  const ink = alpha * width * ratio;
  const isHairline = ink <= MOST_HAIRLINE_INK && width * ratio > 1;
  context.strokeStyle = plot.colour(hue);
  context.lineWidth = isHairline ? 1 / ratio : width;
  context.globalAlpha = isHairline ? ink : alpha;
  if (dash) context.setLineDash(dash);
  context.beginPath();
  trace(context);
  context.stroke();
  // Putting these back costs far less than `save` and `restore`.
  if (dash) context.setLineDash([]);
  context.globalAlpha = 1;
}

/** Fill whatever `trace` adds to the path, in pixels. */
export function fill(plot: Plot, hue: Hue, alpha: number, trace: (path: CanvasPath) => void): void {
  const { context } = plot;
  context.fillStyle = plot.colour(hue);
  context.globalAlpha = alpha;
  context.beginPath();
  trace(context);
  context.fill();
  context.globalAlpha = 1;
}

export function curve(
  plot: Plot,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  style: Stroke,
): void {
  stroke(plot, style, (path) => {
    let drawing = false;
    for (let i = 0; i < xs.length; i++) {
      const x = tame(plot.x(xs[i]));
      const y = tame(plot.y(ys[i]));
      const defined = !Number.isNaN(x + y);
      if (defined) drawing ? path.lineTo(x, y) : path.moveTo(x, y);
      drawing = defined;
    }
  });
  if ((style.alpha ?? 1) > FAINT) plot.marks.push({ kind: "curve", xs, ys, radius: 1 });
}

export function band(
  plot: Plot,
  xs: ArrayLike<number>,
  [lower, upper]: ArrayLike<number>[],
  hue: Hue,
  alpha: number,
): void {
  fill(plot, hue, alpha, (path) => {
    for (let i = 0; i < xs.length; i++) path.lineTo(plot.x(xs[i]), tame(plot.y(upper[i])));
    for (let i = xs.length; i--; ) path.lineTo(plot.x(xs[i]), tame(plot.y(lower[i])));
  });
}

export function verticalRule(plot: Plot, x: number, style: Stroke): void {
  stroke(plot, style, (path) => {
    path.moveTo(plot.x(x), plot.area.top);
    path.lineTo(plot.x(x), plot.area.bottom);
  });
}

export function horizontalRule(plot: Plot, y: number, style: Stroke): void {
  stroke(plot, style, (path) => {
    path.moveTo(plot.area.left, plot.y(y));
    path.lineTo(plot.area.right, plot.y(y));
  });
}

/**
 * A straight line by a point on it, which stays exact however far the data is from 0. It is straight
 * as `plotted`, and in those units.
 */
export interface Straight {
  x: number;
  y: number;
  slope: number;
}

export const heightAt = (line: Straight, x: number): number => line.y + line.slope * (x - line.x);

export function endsInSight(plot: Plot, line: Straight): [xs: number[], ys: number[]] {
  // A steep line is cut at the top and bottom, where its ends are still numbers to a canvas.
  const [left, right] = plot.x.domain().map((end) => plotted(plot.x, end));
  const within = (y: number): number =>
    Math.min(Math.max(line.x + (y - line.y) / line.slope, left), right);
  const [low, high] = plot.y.domain().map((end) => plotted(plot.y, end));
  const xs = line.slope ? [2 * low - high, 2 * high - low].map(within) : [left, right];
  return [xs.map((x) => unplotted(plot.x, x)), xs.map((x) => unplotted(plot.y, heightAt(line, x)))];
}

export function straight(plot: Plot, line: Straight, style: Stroke): void {
  curve(plot, ...endsInSight(plot, line), style);
}
