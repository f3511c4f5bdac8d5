/** Training error and the error on unseen points, against the degree or against λ. */
import type { Errors, Fitted } from "../../data/replies/poly.ts";
import { axes } from "../../plot/axes.ts";
import { type Domain, extent } from "../../plot/domain.ts";
import { disc, ring } from "../../plot/dots.ts";
import { label } from "../../plot/labels.ts";
import { band, curve, DASHED, horizontalRule, verticalRule } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import { type Axis, ticksOf } from "../../plot/scales.ts";
import { text } from "../../plot/text.ts";
import { HIGHEST_DEGREE } from "./reply.ts";

const DEGREES = Array.from({ length: HIGHEST_DEGREE + 1 }, (_, degree) => degree);

export const degreeAxis = (label: string, first: number): Axis => ({
  label,
  domain: [first - 0.7, HIGHEST_DEGREE + 0.7],
  ticks: [first, 3, 6, 9, 12, 15].map((degree) => [degree, `${degree}`]),
});

const logAxis = (label: string, domain: Domain, count: number): Axis => ({
  label,
  domain,
  log: true,
  ticks: ticksOf({ domain, log: true }, count),
});

/** Errors span many decades. Those far from `typical` would squash the rest, so they run off. */
function errorAxis(typical: number, ...errors: ArrayLike<number>[]): Axis {
  const positive = errors.map((values) => Array.from(values).filter((value) => value > 0));
  const [low, high] = extent(...positive) ?? [0.1, 1];
  const [floor, ceiling] = [Math.max(low, typical / 1e8), Math.min(high, typical * 1e4 || high)];
  const domain: Domain = [floor / 2.2, Math.max(ceiling * 2.2, floor * 60)];
  return logAxis("mean squared error", domain, 5);
}

function paintNoiseFloor(plot: Plot, { noise_floor }: Fitted): void {
  if (!noise_floor) return;
  horizontalRule(plot, noise_floor, { hue: "truth", width: 1, dash: DASHED });
  const style = { hue: "truth", bold: false, align: "right", lift: -9 } as const;
  label(plot, "noise floor", plot.x.domain()[1], noise_floor, style);
}

function paintErrors(plot: Plot, xs: number[], errors: Errors, at: number, hue: Hue): void {
  const [floor, ceiling] = plot.y.domain();
  // An error of 0 has no place on a log axis, so it rests on the floor.
  const [train, unseen] = [errors.train, errors.unseen].map((values) =>
    values.map((value) => Math.max(value, floor)),
  );
  if (at >= 0) verticalRule(plot, xs[at], { hue: "rule", width: 1.5 });
  plot.clipped(() => {
    curve(plot, xs, train, { hue, width: 1.75 });
    curve(plot, xs, unseen, { hue: "residual", width: 2.5 });
  });
  disc(plot, xs[at], train[at], 4, hue);
  disc(plot, xs[at], Math.min(unseen[at], ceiling), 4, "residual");
  const { best, kind } = errors;
  if (best !== null) {
    ring(plot, xs[best], unseen[best], 7, "residual");
    const lift = unseen[best] < train[best] ? -15 : 16;
    label(plot, "best", xs[best], unseen[best], {
      hue: "residual",
      bold: false,
      align: "center",
      lift,
    });
  }
  // Each is named where the two are far apart, on the side away from the other.
  const gap = (i: number): number =>
    unseen[i] < ceiling / 6 ? unseen[i] / Math.max(train[i], floor * 2) : 0;
  const inner = xs.map((_, i) => i).slice(2, -2);
  const widest = inner.reduce((most, i) => (gap(i) > gap(most) ? i : most));
  const rightward = widest > xs.length / 2;
  const align = rightward ? "right" : "left";
  const aside = plot.x.invert(plot.x(xs[widest]) + (rightward ? -6 : 6));
  label(plot, "train", aside, train[widest], { hue, align, lift: -10, along: [xs, train] });
  if (!Number.isNaN(unseen[widest])) {
    label(plot, kind, aside, unseen[widest], {
      hue: "residual",
      align,
      lift: 8,
      along: [xs, unseen],
    });
  }
}

export function paintByDegree(plot: Plot, fit?: Fitted): void {
  const x = degreeAxis("degree", 0);
  if (!fit) {
    axes(plot, { x, y: { ...errorAxis(1), ticks: [] } });
    return;
  }
  const { by_degree: errors, determined, degree } = fit;
  axes(plot, { x, y: errorAxis(errors.train[0], errors.train, errors.unseen) });
  if (determined < HIGHEST_DEGREE) {
    const edges = plot.y.domain().map((edge) => [edge, edge]);
    band(plot, [determined + 0.5, x.domain[1]], edges, "ink", 0.06);
    text(plot, "not unique", plot.area.right - 4, (plot.area.top + plot.area.bottom) / 2, {
      align: "right",
    });
  }
  paintNoiseFloor(plot, fit);
  paintErrors(plot, DEGREES, errors, degree, "fit");
}

export function paintByLambda(plot: Plot, fit: Fitted): void {
  const { by_lambda: errors, by_degree, stops = [], lam = 0, penalty = "fit", least_squares } = fit;
  if (!errors) return;
  const plain = least_squares?.unseen ?? Number.NaN;
  const x = logAxis("λ", [stops[0] / 1.5, 1.5 * stops[stops.length - 1]], 5);
  axes(plot, { x, y: errorAxis(by_degree.train[0], errors.train, errors.unseen, [plain]) });
  if (plain > plot.y.domain()[0] && plain < plot.y.domain()[1]) {
    horizontalRule(plot, plain, { hue: "residual", width: 1, dash: DASHED });
    const style = { hue: "residual", bold: false, align: "right", lift: 9 } as const;
    label(plot, "with no penalty", x.domain[1], plain, style);
  }
  const xs = errors.lambdas.map((value) => Math.min(Math.max(value, x.domain[0]), x.domain[1]));
  paintNoiseFloor(plot, fit);
  paintErrors(plot, xs, errors, errors.lambdas.indexOf(lam), penalty);
}
