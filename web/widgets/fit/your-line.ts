/** The reader's own line, held by two handles. */
import { along, type Domain } from "../../plot/domain.ts";
import { disc, ring } from "../../plot/dots.ts";
import { label } from "../../plot/labels.ts";
import { endsInSight, type Straight, straight } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Axis } from "../../plot/scales.ts";
import type { Handle } from "../point-editor/points.ts";
import type { Cause } from "../state/store.ts";

type Axes = { x: Axis; y: Axis };

const within = ([low, high]: Domain, value: number): number => Math.min(Math.max(value, low), high);

/** x₀, y₀, x₁, y₁. Unless both `placed` handles are in sight, it starts level across the middle. */
export function endsOf(placed: number[] | undefined, { x, y }: Axes): number[] {
  const inSight = (value: number, i: number): boolean =>
    value === within(i % 2 ? y.domain : x.domain, value);
  if (placed?.every(inSight)) return placed;
  const middle = along(y.domain, 0.5);
  return [along(x.domain, 0.15), middle, along(x.domain, 0.85), middle];
}

export const lineThrough = ([x, y, x1, y1]: number[]): Straight => ({
  x,
  y,
  slope: (y1 - y) / (x1 - x),
});

/** Each keeps to its own side of the other, so that the line is never vertical. */
export function handlesOf(
  [x0, y0, x1, y1]: number[],
  axes: Axes,
  place: (ends: number[], cause: Cause) => void,
): Handle[] {
  const gap = (axes.x.domain[1] - axes.x.domain[0]) / 50;
  const inPlot = (x: number, y: number): number[] => [
    within(axes.x.domain, x),
    within(axes.y.domain, y),
  ];
  return [
    {
      name: "The left handle of your line",
      x: x0,
      y: y0,
      move: (x, y, cause) => place([...inPlot(Math.min(x, x1 - gap), y), x1, y1], cause),
    },
    {
      name: "The right handle of your line",
      x: x1,
      y: y1,
      move: (x, y, cause) => place([x0, y0, ...inPlot(Math.max(x, x0 + gap), y)], cause),
    },
  ];
}

export function paintYourLine(plot: Plot, ends: number[]): void {
  plot.clipped(() => straight(plot, lineThrough(ends), { hue: "yours", dash: [9, 4] }));
  for (const [x, y] of [ends.slice(0, 2), ends.slice(2)]) {
    disc(plot, x, y, 7, "paper");
    ring(plot, x, y, 7, "yours");
    disc(plot, x, y, 2.5, "yours");
  }
  label(plot, "your line", ends[0], ends[1], {
    hue: "yours",
    align: "center",
    lift: 19,
    along: endsInSight(plot, lineThrough(ends)),
  });
}
