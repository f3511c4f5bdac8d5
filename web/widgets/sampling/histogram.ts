/** The histogram of the draws, under the curve that the formulas expect. */
import type { Bins } from "../../data/replies/sampling.ts";
import { axes } from "../../plot/axes.ts";
import { along, extent } from "../../plot/domain.ts";
import { short, whole } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import { curve, DASHED, fill, stroke } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { ticksOf } from "../../plot/scales.ts";
import { text } from "../../plot/text.ts";
import { HUES, type SamplingReply } from "./reply.ts";

/** The curve is drawn for at least this many draws, so that the first few have room to grow. */
const FEWEST_EXPECTED = 100;

export interface Histogram {
  values: Float64Array;
  bins: Bins;
  across: string;
  up: string;
  curveName: string;
  /** The curve is the true distribution of the values, and not only what the formulas assume. */
  isExact: boolean;
  rules: [value: number, name: string][];
}

export function histogramOf(reply: SamplingReply, ofSlopes: boolean): Histogram {
  const { slope } = reply.line;
  const slopes = { values: reply.slopes, bins: reply.bins, across: "slope", isExact: false };
  if (reply.mode === "shuffle") {
    const rules: Histogram["rules"] = [
      [slope, "the data"],
      [-slope, ""],
    ];
    return { ...slopes, up: "shuffles", curveName: "by formula", rules };
  }
  if (reply.mode === "bootstrap") {
    const { lower, upper } = reply;
    const rules: Histogram["rules"] = [];
    if (lower !== null && upper !== null) rules.push([lower, "2.5%"], [upper, "97.5%"]);
    return { ...slopes, up: "resamples", curveName: "by formula", rules };
  }
  const isNormal = reply.shape === "normal";
  if (ofSlopes) {
    const assumed = reply.shape === "unequal" ? "equal" : "normal";
    const curveName = isNormal ? "normal curve" : `if the noise were ${assumed}`;
    return { ...slopes, up: "samples", curveName, isExact: isNormal, rules: [[slope, "true"]] };
  }
  const isExact = isNormal && reply.errors === "classical";
  return {
    values: reply.t,
    bins: reply.t_bins,
    across: "t = (slope − true slope) / SE",
    up: "samples",
    curveName: isExact ? `t curve, ${reply.n - 2} df` : "assumed t curve",
    isExact,
    rules: [-reply.t_critical, reply.t_critical].map((t) => [t, short(t)]),
  };
}

/** The counts in each bin, of all the draws and of the marked ones, and those off either end. */
function tally({ values, bins }: Histogram, marks: Uint8Array, count: number) {
  const [all, marked] = [new Uint32Array(bins.count), new Uint32Array(bins.count)];
  let [below, above] = [0, 0];
  for (let draw = 0; draw < count; draw++) {
    const bin = Math.floor(((values[draw] - bins.low) / (bins.high - bins.low)) * bins.count);
    if (bin < 0) below++;
    else if (bin >= bins.count) above++;
    else if (!Number.isNaN(bin)) {
      all[bin]++;
      marked[bin] += marks[draw];
    }
  }
  return { all, marked, below, above };
}

function traceBars(plot: Plot, path: CanvasPath, from: ArrayLike<number>, to: Uint32Array): void {
  const { left, right } = plot.area;
  const width = (right - left) / to.length;
  const gap = width > 5 ? 1 : 0.4;
  for (const [bin, count] of to.entries()) {
    if (count === from[bin]) continue;
    const base = plot.y(from[bin]);
    // One draw among a thousand is still seen.
    const height = Math.max(base - plot.y(count), 1.5);
    const [start, top] = [left + bin * width, base - height];
    path.rect(start + gap / 2, top, width - gap, height);
    // A label keeps off a bar as it would off other words.
    plot.marks.push({
      kind: "words",
      box: { left: start, right: start + width, top, bottom: base },
    });
  }
}

function paintRules(plot: Plot, { rules, bins }: Histogram): void {
  const { left, right, top, bottom } = plot.area;
  for (const [value, name] of rules) {
    const style = { hue: "ink", halo: true } as const;
    if (value >= bins.low && value <= bins.high) {
      stroke(plot, { hue: "ink", width: 1, alpha: 0.55, dash: [2, 3] }, (path) => {
        path.moveTo(plot.x(value), top + plot.palette.fontSize + 2);
        path.lineTo(plot.x(value), bottom);
      });
      if (name) text(plot, name, plot.x(value), top + 6, { ...style, align: "center" });
    } else if (name && value < bins.low)
      text(plot, `← ${name}: ${short(value)}`, left, top + 6, style);
    else if (name)
      text(plot, `${name}: ${short(value)} →`, right, top + 6, { ...style, align: "right" });
  }
}

export function paintHistogram(
  plot: Plot,
  reply: SamplingReply,
  histogram: Histogram,
  count: number,
): void {
  const { bins, values, curveName, isExact } = histogram;
  const expected = Math.max(values.length, FEWEST_EXPECTED);
  const heights = bins.curve.map((share) => share * expected);
  const xs = heights.map((_, i) => along([bins.low, bins.high], i / (heights.length - 1)));
  const middle = heights[heights.length >> 1];
  const tallest = extent(tally(histogram, reply.marked, values.length).all)?.[1] ?? 0;
  axes(plot, {
    x: { label: histogram.across, domain: [bins.low, bins.high] },
    y: {
      label: histogram.up,
      domain: [0, Math.max(1.35 * middle, 1.12 * tallest)],
      ticks: (domain, most) => ticksOf({ domain }, most).filter(([at]) => Number.isInteger(at)),
    },
  });

  const { all, marked, below, above } = tally(histogram, reply.marked, count);
  const [usualHue, markedHue] = HUES[reply.mode];
  fill(plot, usualHue, 0.45, (path) => traceBars(plot, path, marked, all));
  fill(plot, markedHue, 0.9, (path) => traceBars(plot, path, new Uint8Array(bins.count), marked));
  plot.clipped(() =>
    curve(plot, xs, heights, { hue: "ink", width: 1.5, dash: isExact ? [] : DASHED }),
  );
  paintRules(plot, histogram);

  const { left, right, bottom } = plot.area;
  const style = { hue: markedHue, halo: true } as const;
  if (below) text(plot, `← ${whole(below)}`, left + 2, bottom - 20, style);
  if (above) text(plot, `${whole(above)} →`, right - 2, bottom - 20, { ...style, align: "right" });
  const shoulder = heights.findLastIndex((height) => height > 0.7 * middle);
  const name = expected > values.length ? `${curveName}, for ${expected}` : curveName;
  const beside = plot.x.invert(plot.x(xs[shoulder]) + 8);
  label(plot, name, beside, heights[shoulder], {
    hue: "ink",
    bold: false,
    lift: 6,
    along: [xs, heights],
  });
}
