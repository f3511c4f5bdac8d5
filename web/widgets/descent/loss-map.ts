/** The contours of the loss over two parameters, with the run's path across them. */

import type { DescentReply } from "../../data/replies/descent.ts";
import { axes, type Layout } from "../../plot/axes.ts";
import { type Domain, padded } from "../../plot/domain.ts";
import { disc, ring } from "../../plot/dots.ts";
import { contour, shadeInside } from "../../plot/ellipses.ts";
import { evened } from "../../plot/even-axes.ts";
import { label } from "../../plot/labels.ts";
import { fill, stroke } from "../../plot/lines.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Axis } from "../../plot/scales.ts";
import type { Shown } from "../../runtime/requests.ts";
import { rowOf } from "./steps.ts";
import { parameterName } from "./words.ts";

/** Even axes show a raw valley's true shape, but beyond this they would hide the path. */
const MOST_WIDENING = 6;
/** Of a divergence, only this many steps ahead are drawn: the rest would be a blot. */
const FORESIGHT = 14;
const FAR_PIXELS = 2e4;

/** The path in pixels, without steps too small to see, and up to where it leaves for good. */
function pathOf(plot: Plot, reply: DescentReply, from: number, to: number): Pixel[] {
  const { points, plane, first_row } = reply;
  const size = first_row.x.length + 1;
  const path: Pixel[] = [];
  for (let step = from; step <= to; step++) {
    const [x, y] = [plot.x(points[step * size + plane[0]]), plot.y(points[step * size + plane[1]])];
    const last = path.at(-1);
    if (!(Math.hypot(x, y) < FAR_PIXELS)) {
      const share = last ? FAR_PIXELS / Math.hypot(x - last.x, y - last.y) : 0;
      if (last && share)
        path.push({ x: last.x + (x - last.x) * share, y: last.y + (y - last.y) * share });
      break;
    }
    if (!last || step === to || Math.hypot(x - last.x, y - last.y) > 1) path.push({ x, y });
  }
  return path;
}

function paintPath(plot: Plot, path: Pixel[], width: number, alpha: number): void {
  // Each leg is its own stroke: one path that crosses itself many times is far slower to fill.
  for (let i = 1; i < path.length; i++) {
    stroke(plot, { hue: "yours", width, alpha }, (pen) => {
      pen.moveTo(path[i - 1].x, path[i - 1].y);
      pen.lineTo(path[i].x, path[i].y);
    });
  }
  for (const { x, y } of path.slice(0, 60)) {
    fill(plot, "yours", alpha, (pen) => pen.arc(x, y, width + 0.6, 0, 2 * Math.PI));
  }
}

/** The step about to be taken, as an arrow. */
function paintUpdate(plot: Plot, [from, to]: Pixel[]): void {
  if (!to || Math.hypot(to.x - from.x, to.y - from.y) < 14) return;
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const back = (turn: number, length: number): [number, number] => [
    to.x - length * Math.cos(angle + turn),
    to.y - length * Math.sin(angle + turn),
  ];
  stroke(plot, { hue: "ink", width: 1.5 }, (pen) => {
    pen.moveTo(from.x, from.y);
    pen.lineTo(...back(0, 6));
  });
  fill(plot, "ink", 1, (pen) => {
    for (const corner of [back(0, 0), back(0.38, 10), back(-0.38, 10)]) pen.lineTo(...corner);
  });
}

/** The frame draws back to show a divergence, and grows to take in a start that lies outside it. */
function layoutFor(plot: Plot, shown: Shown<DescentReply>, start: number[]): Layout {
  const { map, plane, rate, limit, standardized } = shown.reply;
  const around = (frame: Domain[]): Layout => {
    const [x, y] = plane.map((j, k) => ({
      domain: padded(frame[k], rate < limit ? 0.15 : 0.9),
      label: parameterName(shown, j),
    }));
    return evened(plot, { x, y, title: "Loss contours" }, standardized ? Infinity : MOST_WIDENING);
  };
  const usual = around(map.frame);
  const holds = ({ domain: [low, high] }: Axis, k: number): boolean =>
    Math.max(low - start[k], start[k] - high) < (high - low) / 100;
  if ([usual.x, usual.y].every(holds)) return usual;
  return around(
    map.frame.map(([low, high], k) => [Math.min(low, start[k]), Math.max(high, start[k])]),
  );
}

const layouts = new WeakMap<Plot, Layout>();

/** While the start is `held`, the axes stay as they are. */
export function paintMap(
  plot: Plot,
  shown: Shown<DescentReply>,
  step: number,
  { held, draggable }: { held: boolean; draggable: boolean },
): void {
  const { reply } = shown;
  const { map, plane } = reply;
  const at = (index: number): number[] => plane.map((j) => rowOf(reply, reply.points, index)[j]);
  const [start, here] = [at(0), at(step)];
  const layout = (held && layouts.get(plot)) || layoutFor(plot, shown, start);
  layouts.set(plot, layout);
  axes(plot, layout);
  const last = Math.min(
    reply.losses.length - 1,
    reply.rate < reply.limit ? Infinity : step + FORESIGHT,
  );
  // Contours are spaced for the usual frame, and spread out with a wider one.
  const spans = [layout.x, layout.y].map(
    ({ domain: [low, high] }, k) => (high - low) / (map.frame[k][1] - map.frame[k][0]),
  );
  const radii = map.radii.map((radius) => radius * Math.max(1, Math.min(...spans) / 1.5));
  plot.layer("contours", [JSON.stringify(map)], () =>
    plot.clipped(() => {
      for (const radius of radii.slice(0, 7)) shadeInside(plot, map, radius, "fit", 0.035);
      for (const radius of radii) contour(plot, map, radius, { hue: "fit", width: 1, alpha: 0.3 });
    }),
  );
  const [bestX, bestY] = map.centre;
  plot.clipped(() => {
    paintPath(plot, pathOf(plot, reply, step, last), 1.2, 0.55);
    paintPath(plot, pathOf(plot, reply, 0, step), 1.8, 1);
    paintUpdate(plot, pathOf(plot, reply, step, step + 1));
    ring(plot, bestX, bestY, 6.5, "fit");
    disc(plot, start[0], start[1], 8, "paper");
    ring(plot, start[0], start[1], 8, "yours");
    disc(plot, here[0], here[1], 4.5, "yours");
  });
  const side = plot.x(bestX) < plot.x(start[0]) ? -1 : 1;
  const lift = start[1] > bestY ? 19 : -19;
  const close = Math.hypot(plot.x(bestX) - plot.x(start[0]), plot.y(bestY) - plot.y(start[1])) < 70;
  const beside = plot.x.invert(plot.x(bestX) + 14 * side);
  label(plot, "minimum", beside, bestY, {
    hue: "fit",
    align: side < 0 ? "right" : "left",
    lift: close ? -lift : -12,
  });
  const words = held || !draggable ? "start" : "start: drag me";
  label(plot, words, start[0], start[1], { hue: "yours", align: "center", lift });
}
