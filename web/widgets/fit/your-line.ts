/** The reader's own line, held by two handles, or by one if it must pass through the origin. */
import { along, type Domain } from "../../plot/domain.ts";
import { disc, ring } from "../../plot/dots.ts";
import { label } from "../../plot/labels.ts";
import { endsInSight, type Straight, straight } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { type Axis, plotted, unplotted } from "../../plot/scales.ts";
import type { Axes } from "../point-editor/axes.ts";
import type { Handle } from "../point-editor/points.ts";
import type { Cause } from "../state/store.ts";

/** The least share of the plot's width between the two points that hold the line. */
const GAP = 1 / 50;

const within = ([low, high]: Domain, value: number): number => Math.min(Math.max(value, low), high);

const plottedDomain = (axis: Axis): Domain =>
  axis.domain.map((end) => plotted(axis, end)) as Domain;

const across = (axis: Axis, share: number): number =>
  unplotted(axis, along(plottedDomain(axis), share));

export class YourLine {
  /** x₀, y₀, x₁, y₁, in the data's units. */
  private readonly ends: number[];

  /** Unless both `placed` handles are in sight, they start level across the middle. */
  constructor(
    placed: number[] | undefined,
    private readonly axes: Axes,
    private readonly isHeld: boolean,
  ) {
    const { x, y } = axes;
    const inSight = (value: number, i: number): boolean =>
      value === within(i % 2 ? y.domain : x.domain, value);
    const level = [across(x, 0.15), across(y, 0.5), across(x, 0.85), across(y, 0.5)];
    this.ends = placed?.every(inSight) ? placed : level;
  }

  /** Two points on it, from left to right, as they are plotted. */
  get plotted(): number[] {
    const { x, y } = this.axes;
    const ends = this.ends.map((value, i) => plotted(i % 2 ? y : x, value));
    if (!this.isHeld) return ends;
    return this.isLeftOfOrigin ? [ends[0], ends[1], 0, 0] : [0, 0, ends[2], ends[3]];
  }

  get straight(): Straight {
    const [x, y, x1, y1] = this.plotted;
    return { x, y, slope: (y1 - y) / (x1 - x) };
  }

  /** Each keeps to its own side of the other point, so that the line is never vertical. */
  handles(place: (ends: number[], cause: Cause) => void): Handle[] {
    const { axes, ends, isHeld } = this;
    const [x0, y0, x1, y1] = ends;
    const [low, high] = plottedDomain(axes.x);
    const beyond = (x: number, side: number): number =>
      unplotted(axes.x, plotted(axes.x, x) + side * GAP * (high - low));
    const inPlot = (x: number, y: number): number[] => [
      within(axes.x.domain, x),
      within(axes.y.domain, y),
    ];
    const most = beyond(isHeld ? Math.min(x1, 0) : x1, -1);
    const least = beyond(isHeld ? Math.max(x0, 0) : x0, 1);
    const left: Handle = {
      name: "The left handle of your line",
      x: x0,
      y: y0,
      move: (x, y, cause) => place([...inPlot(Math.min(x, most), y), x1, y1], cause),
    };
    const right: Handle = {
      name: "The right handle of your line",
      x: x1,
      y: y1,
      move: (x, y, cause) => place([x0, y0, ...inPlot(Math.max(x, least), y)], cause),
    };
    if (!isHeld) return [left, right];
    return [{ ...(this.isLeftOfOrigin ? left : right), name: "The handle of your line" }];
  }

  paint(plot: Plot): void {
    const handles = this.handles(() => {});
    plot.clipped(() => straight(plot, this.straight, { hue: "yours", dash: [9, 4] }));
    for (const { x, y } of handles) {
      disc(plot, x, y, 7, "paper");
      ring(plot, x, y, 7, "yours");
      disc(plot, x, y, 2.5, "yours");
    }
    label(plot, "your line", handles[0].x, handles[0].y, {
      hue: "yours",
      align: "center",
      lift: 19,
      along: endsInSight(plot, this.straight),
    });
  }

  /** A line through the origin is held on the side that has more room. */
  private get isLeftOfOrigin(): boolean {
    const [low, high] = this.axes.x.domain;
    return low + high < 0;
  }
}
