/** The lasso's path as far as Python has come, while it works on a large table. */
import type { GrowingPath } from "../../data/replies/path.ts";
import { axes } from "../../plot/axes.ts";
import { extent, padded } from "../../plot/domain.ts";
import { plural, whole } from "../../plot/format.ts";
import {
  DASHED,
  fill,
  horizontalRule,
  type Stroke,
  stroke,
  verticalRule,
} from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { spread, text, textWidth } from "../../plot/text.ts";
import { lassoTitle, type Method } from "./methods.ts";
import { PENS } from "./pens.ts";
import { lambdaText } from "./words.ts";

const MOST_NAMED = 5;
const CROWD: Stroke = { hue: "muted", width: 1, alpha: 0.22 };
const UNKNOWN = "not yet computed";

const lastOf = (values: Float64Array): number => values[values.length - 1];

export function growingSentence(path: GrowingPath, names: string[]): string {
  const kept = path.coef.filter(lastOf).length;
  const where = `λ\u00a0=\u00a0${lambdaText(lastOf(path.lambdas))}`;
  return `Unfinished. The ${lassoTitle(path.mix).toLowerCase()} is known down to ${where}, where it keeps ${whole(kept)} of the ${plural(names.length, "feature")}.`;
}

/** As in the finished figure, a curve ends where it becomes exactly 0. */
function trace(plot: Plot, xs: Float64Array, values: Float64Array, pen: Stroke): void {
  stroke(plot, pen, (line) => {
    values.forEach((value, at) => {
      if (at && (value || values[at - 1])) line.lineTo(xs[at], plot.y(value));
      else line.moveTo(xs[at], plot.y(value));
    });
  });
}

function paintUnknown(plot: Plot, reached: number): void {
  const { left, top, bottom } = plot.area;
  const width = plot.x(reached) - left;
  if (width < 1) return;
  fill(plot, "muted", 0.08, (area) => area.rect(left, top, width, bottom - top));
  verticalRule(plot, reached, { hue: "muted", width: 1, dash: DASHED });
  if (textWidth(plot, UNKNOWN) < width - 12) text(plot, UNKNOWN, left + 6, bottom - 12);
}

/** Each name stands at the end of its curve, on the unknown side while there is room. */
function paintNames(plot: Plot, { lambdas, features, coef }: GrowingPath, names: string[]): void {
  const { left, right, top, bottom } = plot.area;
  const named = features.slice(0, MOST_NAMED).map((feature) => names[feature]);
  const x = plot.x(lastOf(lambdas));
  const isLeft =
    x - left > Math.min(right - x, 8 + Math.max(...named.map((name) => textWidth(plot, name))));
  const wanted = named.map((_, rank) => plot.y(lastOf(coef[rank])));
  const heights = spread(wanted, plot.palette.fontSize + 1, top + 7, bottom - 28);
  named.forEach((name, rank) => {
    text(plot, name, x + (isLeft ? -6 : 6), heights[rank], {
      ...{ hue: PENS[rank].hue, halo: true, maxWidth: (isLeft ? x - left : right - x) - 8 },
      align: isLeft ? "right" : "left",
    });
  });
}

export function paintGrowing(
  plot: Plot,
  path: GrowingPath,
  names: string[],
  method: Method = "lasso",
): void {
  if (method === "ridge") {
    text(plot, `Ridge is ${UNKNOWN}.`, plot.width / 2, plot.height / 2, { align: "center" });
    return;
  }
  const { lambdas, floor, coef, standardize } = path;
  axes(plot, {
    x: { domain: [floor, lambdas[0]], log: true, label: "λ" },
    y: {
      domain: padded(extent([0], ...coef), 0.07),
      label: standardize ? "coefficient × SD" : "coefficient",
    },
    title: lassoTitle(path.mix),
    titleHue: "lasso",
  });
  paintUnknown(plot, lastOf(lambdas));
  horizontalRule(plot, 0, { hue: "muted", width: 1, alpha: 0.7 });
  const xs = lambdas.map(plot.x);
  for (let rank = coef.length - 1; rank >= 0; rank--)
    trace(plot, xs, coef[rank], PENS[rank] ?? CROWD);
  paintNames(plot, path, names);
}
