/** Held-out error against λ, with its band and the two usual choices of λ. */

import { extent, padded } from "../../plot/domain.ts";
import { DASHED, fill, stroke } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { text } from "../../plot/text.ts";
import { cursor, lambdaAxes, pixelOf } from "./lambda-axis.ts";
import type { Scene } from "./scene.ts";

/** λ-1se is named to the right of its mark, clear of λ-min's, even at the end of the axis. */
const LABEL_ROOM = 42;

export function paintValidation(plot: Plot, scene: Scene, stop: number): void {
  const { cv, lambdas } = scene.reply;
  if (!cv) {
    text(
      plot,
      scene.reply.n > 2 ? "Cross-validation follows…" : "Too few rows to cross-validate",
      plot.width / 2,
      plot.height / 2,
      {
        align: "center",
      },
    );
    return;
  }
  const [lower, upper] = [-1, 1].map((side) => cv.mse.map((mse, i) => mse + side * cv.se[i]));
  // With little penalty the error can be huge, and would flatten the part that matters.
  const [least, most] = extent(lower, upper) ?? [0, 1];
  const [best] = extent(cv.mse) ?? [0];
  const worst = Math.min(most, 1.6 * upper[0]);
  const log = worst > 8 * best && best > 1e-9 * worst;
  const [low, high] = log ? [Math.max(least, best / 3) / 1.3, worst * 1.3] : padded([least, worst]);
  lambdaAxes(plot, scene.reply, {
    y: { domain: [Math.max(low, 0), high], log, label: `held-out MSE ± 1 SE, ${cv.folds} folds` },
    inset: 12,
    right: LABEL_ROOM,
  });
  const xs = Array.from(cv.lambdas, (lambda) => pixelOf(plot, lambda));
  const y = (value: number): number => plot.y(Math.min(Math.max(value, low / 2), 100 * high));
  plot.clipped(() => {
    fill(plot, cv.of, 0.16, (path) => {
      for (const [i, x] of xs.entries()) path.lineTo(x, y(upper[i]));
      for (let i = xs.length; i--; ) path.lineTo(xs[i], y(lower[i]));
    });
    stroke(plot, { hue: cv.of }, (path) => {
      for (const [i, x] of xs.entries()) path.lineTo(x, y(cv.mse[i]));
    });
  });
  cursor(plot, lambdas[stop]);
  const marks = [
    [cv.lambda_min, "λ-min"],
    [cv.lambda_1se, "λ-1se"],
  ] as const;
  // The names share the top line, above the curve, unless λ-min's must go to the right too.
  const crowded = pixelOf(plot, cv.lambda_min) < plot.area.left + 50;
  marks.forEach(([lambda, name], row) => {
    const x = pixelOf(plot, lambda);
    stroke(plot, { hue: cv.of, width: 1, dash: DASHED }, (path) => {
      path.moveTo(x, plot.area.top);
      path.lineTo(x, plot.area.bottom);
    });
    const toRight = row > 0 || crowded;
    const style = {
      hue: cv.of,
      bold: true,
      halo: true,
      align: toRight ? "left" : "right",
    } as const;
    text(plot, name, x + (toRight ? 4 : -4), plot.area.top + 2 + (crowded ? 15 * row : 0), style);
  });
}
