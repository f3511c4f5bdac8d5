/** The curves of the main plot, and their names. */

import type { Fitted } from "../../data/replies/poly.ts";
import { label } from "../../plot/labels.ts";
import { curve, DASHED } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";

type Line = [xs: ArrayLike<number>, ys: ArrayLike<number>];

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

export function labelCurves(plot: Plot, fit: Fitted): void {
  const { grid, truth, least_squares, penalty, degree } = fit;
  const named: [string, Hue, Line | null | undefined][] = [
    [penalty ?? `degree ${degree}`, penalty ?? "fit", [grid, fit.curve]],
    ["true curve", "truth", truth],
    ["no penalty", "fit", least_squares && [grid, least_squares.curve]],
  ];
  named.forEach(([words, hue, along], k) => {
    if (!along) return;
    const [[xs, ys], [low, high]] = [along, plot.y.domain()];
    const [, right] = plot.x.domain();
    const end = Array.from(ys).findLastIndex((y, i) => y > low && y < high && xs[i] <= right);
    if (end >= 0)
      label(plot, words, xs[end], ys[end], { hue, bold: k === 0, align: "right", along });
  });
}
