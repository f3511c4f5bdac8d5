/** The main plot: the points, and a line for each draw. */
import type { Bootstrapped, Shuffled, Simulated } from "../../data/replies/sampling.ts";
import type { Sample } from "../../data/sample.ts";
import { axes } from "../../plot/axes.ts";
import { dateTicksIf } from "../../plot/date-ticks.ts";
import { along, type Domain, extent, padded } from "../../plot/domain.ts";
import { disc, dotRadius, dots } from "../../plot/dots.ts";
import { label } from "../../plot/labels.ts";
import {
  band,
  DASHED,
  endsInSight,
  heightAt,
  type Straight,
  straight,
  stroke,
} from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import { type Axis, toPixels } from "../../plot/scales.ts";
import { completeRows } from "../state/columns.ts";
import { HUES, lineOf, type SamplingReply, THOUSAND } from "./reply.ts";

/** Of each colour, the latest this many are drawn. More would look the same, and miss a frame. */
const MOST_LINES = 400;
/** It suits the sliders, which would seem to do nothing if the axis followed them. */
const USUAL_HEIGHTS: Domain = [-4, 14];

function heightsFor(edges: ArrayLike<number>[]): Domain {
  const [low, high] = padded(extent(...edges));
  const [floor, ceiling] = USUAL_HEIGHTS;
  const suits = low < ceiling && high > floor && high - low > (ceiling - floor) / 20;
  return suits ? [Math.min(low, floor), Math.max(high, ceiling)] : [low, high];
}

/** Lines among the first `count`. The more there are, the fainter each is. */
function paintLines(plot: Plot, reply: SamplingReply, count: number): void {
  const { area } = plot;
  const [[from, to], toY] = [plot.x.domain(), toPixels(plot.y)];
  const alpha = Math.min(0.4, 1.8 / Math.sqrt(Math.min(count, MOST_LINES)));
  // A handful of marked lines must be seen among the rest, but many must not bury them.
  const alphas = [alpha, Math.max(alpha / 2, Math.min(0.6, 3 / reply.counted))];
  for (const mark of [0, 1]) {
    const style = { hue: HUES[reply.mode][mark], width: 1, alpha: alphas[mark] };
    for (let draw = count - 1, left = MOST_LINES; draw >= 0 && left; draw--) {
      if (reply.marked[draw] !== mark) continue;
      const line = lineOf(reply, draw);
      stroke(plot, style, (path) => {
        path.moveTo(area.left, toY(heightAt(line, from)));
        path.lineTo(area.right, toY(heightAt(line, to)));
      });
      left--;
    }
  }
}

interface Named {
  name: string;
  hue: Hue;
  /** How far across the plot its name would best be. */
  at: number;
  dash?: number[];
}

/** A line that must stand out from the pile, and its name. */
function paintNamed(plot: Plot, line: Straight, { name, hue, at, dash }: Named): void {
  if (Number.isNaN(line.slope)) return;
  plot.clipped(() => {
    straight(plot, line, { hue: "paper", width: 4.5, alpha: 0.75 });
    straight(plot, line, { hue, width: 2.25, dash });
  });
  const x = along(plot.x.domain(), at);
  const style = { hue, align: "center", lift: 14, along: endsInSight(plot, line) } as const;
  label(plot, name, x, heightAt(line, x), style);
}

function paintLatest(plot: Plot, reply: SamplingReply, name: string): void {
  const last = reply.slopes.length - 1;
  const hue = HUES[reply.mode][reply.marked[last]];
  paintNamed(plot, lineOf(reply, last), { name, hue, at: 0.15 });
}

/** A point beyond the axes is an arrowhead at their edge. */
function paintStrays(plot: Plot, { x, y }: Simulated): void {
  const { context, area } = plot;
  context.fillStyle = plot.colour("point");
  for (let i = 0; i < x.length; i++) {
    const [across, up] = [plot.x(x[i]), plot.y(y[i])];
    if (up >= area.top && up <= area.bottom) continue;
    const [tip, base] = up < area.top ? [area.top, area.top + 8] : [area.bottom, area.bottom - 8];
    context.beginPath();
    context.moveTo(across, tip);
    context.lineTo(across - 4.5, base);
    context.lineTo(across + 4.5, base);
    context.fill();
  }
}

export function paintSamples(plot: Plot, reply: Simulated, count: number): void {
  const { band_x, line, x, y } = reply;
  const edges = [-1, 1].map((side) =>
    reply.band.map((size, i) => heightAt(line, band_x[i]) + side * size),
  );
  axes(plot, {
    x: { label: "x", domain: [band_x[0], band_x[band_x.length - 1]] },
    y: { label: "y", domain: heightsFor(edges) },
  });
  plot.clipped(() => {
    band(plot, band_x, edges, "truth", 0.08);
    paintLines(plot, reply, count);
  });
  paintLatest(plot, reply, "this sample");
  paintNamed(plot, line, { name: "true line", hue: "ink", at: 0.85, dash: DASHED });
  plot.clipped(() => dots(plot, x, y, { radius: Math.min(dotRadius(x.length), 3.6) }));
  paintStrays(plot, reply);
}

/** The data fades behind a resample, which shows a point larger the more often it holds it. */
function paintResample(plot: Plot, reply: Shuffled | Bootstrapped, { columns, y }: Sample): void {
  const [xs] = columns;
  const radius = dotRadius(reply.n);
  for (let i = 0; i < xs.length; i++) disc(plot, xs[i], y[i], radius, "point", 0.18);
  if (reply.mode === "shuffle") dots(plot, xs, reply.latest);
  else {
    for (const [i, times] of reply.latest.entries()) {
      if (times) disc(plot, xs[i], y[i], radius * Math.sqrt(times), "point", 0.8);
    }
  }
}

export function paintResamples(
  plot: Plot,
  reply: Shuffled | Bootstrapped,
  count: number,
  given: Sample,
  holdsDates: (name: string) => boolean,
): void {
  const sample = completeRows(given);
  const axis = (name: string, values: Float64Array): Axis => ({
    label: name,
    domain: padded(extent(values)),
    ticks: dateTicksIf(holdsDates(name)),
  });
  axes(plot, { x: axis(sample.names[0], sample.columns[0]), y: axis(sample.response, sample.y) });
  // Of a thousand that came at once, none is the latest.
  const isWhole =
    reply.slopes.length % THOUSAND === 0 || ("exhaustive" in reply && reply.exhaustive);
  plot.clipped(() => {
    paintLines(plot, reply, count);
    if (!isWhole && reply.latest.length) paintResample(plot, reply, sample);
    else dots(plot, sample.columns[0], sample.y);
  });
  if (!isWhole)
    paintLatest(plot, reply, reply.mode === "shuffle" ? "this shuffle" : "this resample");
  paintNamed(plot, reply.line, { name: "the data's line", hue: "ink", at: 0.85 });
}
