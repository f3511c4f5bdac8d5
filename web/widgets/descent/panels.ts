/** The two small plots: the line as it stands, and the loss at each step. */

import type { DescentReply } from "../../data/replies/descent.ts";
import type { Sample } from "../../data/sample.ts";
import { axes } from "../../plot/axes.ts";
import { dateTicksIf } from "../../plot/date-ticks.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import { disc, dotRadius, dots } from "../../plot/dots.ts";
import { short, whole } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import {
  curve,
  DASHED,
  endsInSight,
  heightAt,
  horizontalRule,
  straight,
} from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Tick } from "../../plot/scales.ts";
import { text } from "../../plot/text.ts";
import type { Shown } from "../../runtime/requests.ts";
import { completeRows } from "../state/columns.ts";
import { rowOf } from "./steps.ts";

/** A runaway loss leaves by the top once it is this many times its first value. */
const HEADROOM = 1e3;
/** An exact fit's loss falls for ever. It is followed down to this share of its first value. */
const DEPTH = 1e-12;

/** So few points are drawn over the labels, which could otherwise hide them. */
const FEW_POINTS = 20;

const extents = new WeakMap<Float64Array, Domain | undefined>();

/** A column's extent, found once rather than at every frame. */
function extentOf(values: Sample["y"]): Domain | undefined {
  if (!extents.has(values)) extents.set(values, extent(values));
  return extents.get(values);
}

export function paintLine(
  plot: Plot,
  { reply, sample: all }: Shown<DescentReply>,
  step: number,
  holdsDates: (name: string) => boolean,
): void {
  const sample = completeRows(all);
  const { feature, best, levels } = reply;
  const [name, xs] = [sample.names[feature], sample.columns[feature]];
  const [low, high] = extentOf(sample.y) ?? [0, 0];
  // The line starts at 0, so that is in view unless it would flatten the points.
  const floor = low > 0 && low < 3 * (high - low) ? 0 : low;
  axes(plot, {
    x: { domain: padded(extentOf(xs), 0.04), label: name, ticks: dateTicksIf(holdsDates(name)) },
    y: {
      domain: padded([floor, high]),
      label: sample.response,
      ticks: dateTicksIf(holdsDates(sample.response)),
    },
    title: "The line",
  });
  const line = {
    x: best.x,
    y: levels[step],
    slope: rowOf(reply, reply.iterates, step)[feature + 1],
  };
  const points = (): void =>
    plot.layer("points", [xs, sample.y], () => {
      dots(plot, xs, sample.y, { radius: Math.max(0.7 * dotRadius(xs.length), 0.8) });
    });
  if (xs.length > FEW_POINTS) points();
  plot.clipped(() => {
    straight(plot, best, { hue: "fit", width: 1.5 });
    straight(plot, line, { hue: "yours", width: 2.5 });
  });
  const [[left, right], [bottom, top]] = [plot.x.domain(), plot.y.domain()];
  const lift = best.slope < 0 ? -13 : -24;
  label(plot, "least squares", right, heightAt(best, right), {
    hue: "fit",
    align: "right",
    lift,
    along: endsInSight(plot, best),
  });
  const ends = [heightAt(line, left), heightAt(line, right)];
  const off = Math.min(...ends) > top ? "↑ " : Math.max(...ends) < bottom ? "↓ " : "";
  const height = Math.min(Math.max(ends[0], bottom), top);
  label(plot, `${off}step ${whole(step)}`, left + (right - left) / 50, height, {
    hue: "yours",
    lift: 14,
  });
  if (xs.length <= FEW_POINTS) points();
  if (sample.names.length > 1) {
    text(plot, "others at their means", plot.area.left, plot.height - 8, {
      maxWidth: plot.width / 2,
    });
  }
}

/** Steps are spaced by their logarithm, so step k is drawn at k + 1. */
export function paintLosses(plot: Plot, reply: DescentReply, step: number, compare: boolean): void {
  const { losses, least } = reply;
  const others = compare ? Object.entries(reply.references) : [];
  const all = [losses, ...others.map(([, run]) => run.losses)];
  const longest = Math.max(11, ...all.map((run) => run.length));
  const first = Math.max(...all.map((run) => run[0])) || 1;
  const [lowest, highest] = extent(...all) ?? [1, 1];
  const low = Math.max(least || lowest, first * DEPTH);
  const high = Math.max(Math.min(highest, first * HEADROOM), low * 60);
  const room = (high / low) ** 0.08;
  const foot = low / room ** 2.5;
  const ticks = [0, 1, 10, 100, 1000, 10_000]
    .filter((k) => k < longest)
    .map((k): Tick => [k + 1, whole(k)]);
  axes(plot, {
    x: { domain: [1, longest], log: true, label: "step", ticks },
    y: { domain: [foot, high * room], log: true, label: "mean squared error" },
    title: "Loss",
    inset: 6,
    right: 12,
  });
  const trace = (run: Float64Array, to: number): [number[], number[]] => {
    // Far along, many steps share a pixel, and the loss is smooth.
    const steps = [];
    for (let k = 0; k < to; k = Math.ceil(k * 1.02 + 0.5)) steps.push(k);
    steps.push(to);
    return [steps.map((k) => k + 1), steps.map((k) => Math.max(run[k], low * DEPTH))];
  };
  plot.clipped(() => {
    if (least >= low) horizontalRule(plot, least, { hue: "fit", width: 1, dash: DASHED });
    for (const [, run] of others) {
      curve(plot, ...trace(run.losses, run.losses.length - 1), { hue: "point", width: 1.2 });
    }
    curve(plot, ...trace(losses, losses.length - 1), { hue: "yours", width: 2.5, alpha: 0.45 });
    curve(plot, ...trace(losses, step), { hue: "yours", width: 2.5 });
  });
  const ends = others.map(([, run]) => Math.max(run.losses[run.losses.length - 1], foot));
  others.forEach(([name, { losses }], i) => {
    disc(plot, losses.length, ends[i], 2.5, "point");
    // Each label hangs under its curve's end, unless the other's is already there.
    const crowded = i === 0 && Math.abs(plot.y(ends[0]) - plot.y(ends[1])) < 24;
    const style = { hue: "point", align: "right", lift: crowded ? 16 : -11 } as const;
    label(plot, `${name}: ${short(losses[losses.length - 1], 4)}`, longest, ends[i], style);
  });
  const floor = least >= low ? "minimum" : `↓ the minimum is ${short(least)}`;
  label(plot, floor, 1, least >= low ? least : foot, { hue: "fit", bold: false, lift: 9 });
  disc(plot, step + 1, Math.min(Math.max(losses[step], foot), high * room), 4.5, "yours");
}
