/** A panel's horizontal axis. Every place on it is a share from 0 to 1, as on the slider. */
import type { Fits } from "../../data/replies/path.ts";
import { axes } from "../../plot/axes.ts";
import type { Domain } from "../../plot/domain.ts";
import { stroke, verticalRule } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { type Axis, type Tick, ticksOf } from "../../plot/scales.ts";
import { text } from "../../plot/text.ts";
import type { Arrangement } from "./arrangement.ts";
import type { Method } from "./methods.ts";

export interface Ruler {
  label: string;
  /** The end at which there is no penalty. At the other, every coefficient is 0. */
  start: 0 | 1;
  /** Where the axis is not to scale. */
  breaks: number[];
  ticks(count: number): Tick[];
  place(fits: Pick<Fits, "lambdas"> & Partial<Fits>, stop: number): number;
}

/** The share of a λ axis that leads to 0, and the share of ridge's that leads to ∞. */
const GAP = 0.08;
/** In pixels: half of the slider's thumb, which overhangs the axis. */
const OVERHANG = 9;

/** Logarithmic where the curves move. Beyond, they are nearly straight in λ or 1/λ, and so is it. */
function lambdaRuler([low, high]: Domain, isEndless: boolean): Ruler {
  const last = isEndless ? 1 - GAP : 1;
  const placeOf = (lambda: number): number => {
    if (lambda < low) return (GAP * lambda) / low;
    if (lambda <= high) return GAP + ((last - GAP) * Math.log(lambda / low)) / Math.log(high / low);
    return 1 - (1 - last) * (high / lambda || 0);
  };
  const ends: Tick[] = isEndless ? [[1, "∞"]] : [];
  return {
    label: "λ",
    start: 0,
    breaks: isEndless ? [GAP / 2, 1 - GAP / 2] : [GAP / 2],
    ticks: (count) => [
      [0, "0"],
      ...ticksOf({ domain: [low, high], log: true }, count + 1)
        .map(([lambda, words]): Tick => [placeOf(lambda), words])
        .filter(([place]) => place > 1.3 * GAP && !(isEndless && place > 1 - 1.3 * GAP)),
      ...ends,
    ],
    place: ({ lambdas }, stop) => placeOf(lambdas[stop]),
  };
}

export function rulerOf(
  axis: Arrangement["axis"],
  method: Method,
  path: Fits,
  range: Domain,
): Ruler {
  const most = axis === "lambda" ? 0 : path[axis].reduce((a, b) => Math.max(a, b));
  // Where nothing can be explained, there is no norm or R² to draw against.
  if (axis === "lambda" || !(most > 0)) return lambdaRuler(range, method === "ridge");
  return {
    label: axis === "r2" ? "R²" : { ridge: "‖w‖₂", lasso: "‖w‖₁" }[method],
    start: 1,
    breaks: [],
    ticks: (count) =>
      ticksOf({ domain: [0, most] }, count).map(([at, words]) => [at / most, words]),
    place: (fits, stop) => (fits[axis]?.[stop] ?? 0) / most,
  };
}

export function ruledAxes(
  plot: Plot,
  ruler: Ruler,
  y: Axis,
  title: string,
  titleHue: Method,
): void {
  const ticks = ruler.ticks(Math.max(3, Math.round(plot.width / 90)));
  axes(plot, {
    x: { domain: [0, 1], ticks, label: ruler.label },
    y,
    title,
    titleHue,
    right: OVERHANG,
  });
  const { left, bottom } = plot.area;
  const below = plot.height - plot.palette.fontSize / 2 - 2;
  text(plot, ruler.start ? "all zero" : "least squares", left - 4, below);
  stroke(plot, { hue: "muted", width: 1 }, (path) => {
    for (const x of ruler.breaks.flatMap((place) => [plot.x(place) - 3, plot.x(place) + 1])) {
      path.moveTo(x, bottom + 3);
      path.lineTo(x + 3, bottom - 3);
    }
  });
}

export const cursor = (plot: Plot, place: number): void =>
  verticalRule(plot, place, { hue: "ink", width: 1.25, alpha: 0.8 });
