/** The curves of the main plot, and their names. */

import type { Fitted } from "../../data/replies/poly.ts";
import type { Sample } from "../../data/sample.ts";
import { curve, DASHED } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { text, textWidth } from "../../plot/text.ts";

type Line = [xs: ArrayLike<number>, ys: ArrayLike<number>];

const MOST_POINTS_AVOIDED = 300;
const PLACES_TRIED = 24;
/** No label needs more room around it than this, in pixels. */
const AMPLE = 18;

/** What lies under the points: resamples, the unpenalized curve and the truth. */
export function paintBehind(plot: Plot, fit: Fitted): void {
  const { grid, resamples = [], least_squares, truth, penalty = "fit" } = fit;
  for (const each of resamples) curve(plot, grid, each, { hue: penalty, width: 1, alpha: 0.27 });
  if (least_squares)
    curve(plot, grid, least_squares.curve, { hue: "fit", width: 1.25, alpha: 0.5 });
  if (truth) curve(plot, ...truth, { hue: "truth", width: 1.75, dash: DASHED });
}

export function paintFit(plot: Plot, fit: Fitted, alpha: number): void {
  curve(plot, fit.grid, fit.curve, { hue: fit.penalty ?? "fit", width: 2.5, alpha });
}

function pixelsOf(plot: Plot, [xs, ys]: Line, most = xs.length): Pixel[] {
  const pixels: Pixel[] = [];
  for (let i = 0; i < xs.length; i += Math.ceil(xs.length / most)) {
    const pixel = { x: plot.x(xs[i]), y: plot.y(ys[i]) };
    const inSight = pixel.y >= plot.area.top && pixel.y <= plot.area.bottom;
    if (inSight && !Number.isNaN(pixel.x)) pixels.push(pixel);
  }
  return pixels;
}

/** The centre for a label beside its own curve, as clear as can be of `others`, and to the right. */
function placeFor(plot: Plot, width: number, own: Pixel[], others: Pixel[]): Pixel | undefined {
  const { left, right, top, bottom } = plot.area;
  const room = ({ x, y }: Pixel, marks: Pixel[], most: number): number => {
    let least = most;
    for (const mark of marks) {
      least = Math.min(least, Math.max(Math.abs(mark.x - x) - width / 2, Math.abs(mark.y - y) - 7));
    }
    return least;
  };
  let best: { at: Pixel; score: number } | undefined;
  for (let i = own.length - 1; i >= 0; i -= Math.ceil(own.length / PLACES_TRIED)) {
    for (const [dx, dy] of [
      [1, -1],
      [-1, -1],
      [1, 1],
      [-1, 1],
    ]) {
      const at = { x: own[i].x + dx * (width / 2 + 4), y: own[i].y + dy * 11 };
      const inside =
        at.x - width / 2 > left && at.x + width / 2 < right && at.y > top + 7 && at.y < bottom - 7;
      if (!inside) continue;
      const score = room(at, others, AMPLE) + 4 * room(at, own, 2);
      if (!best || score > best.score) best = { at, score };
    }
  }
  return best?.at;
}

export function labelCurves(plot: Plot, fit: Fitted, sample: Sample): void {
  const { grid, truth, least_squares, penalty, degree } = fit;
  const named: [string, Hue, Line | null | undefined][] = [
    [penalty ?? `degree ${degree}`, penalty ?? "fit", [grid, fit.curve]],
    ["true curve", "truth", truth],
    ["no penalty", "fit", least_squares && [grid, least_squares.curve]],
  ];
  const lines = named.map(([, , line]) => (line ? pixelsOf(plot, line) : []));
  const taken = pixelsOf(plot, [sample.columns[0], sample.y], MOST_POINTS_AVOIDED);
  named.forEach(([words, hue], k) => {
    const style = { hue, bold: k === 0, halo: true, align: "center" } as const;
    const width = textWidth(plot, words, style);
    const others = taken.concat(...lines.filter((_, j) => j !== k));
    const at = placeFor(plot, width, lines[k], others);
    if (!at) return;
    text(plot, words, at.x, at.y, style);
    for (const side of [-0.5, 0, 0.5]) taken.push({ x: at.x + side * width, y: at.y });
  });
}
