/** The axes of a plot of editable points: what suits the points, overruled by what has been set. */
import type { Sample } from "../../data/sample.ts";
import { dateTicksIf } from "../../plot/date-ticks.ts";
import type { Domain } from "../../plot/domain.ts";
import { type Axis, plotted, unplotted } from "../../plot/scales.ts";
import { holdsDates } from "../state/columns.ts";
import { type Limits, type PointsState, rangeOf, type Side } from "./state.ts";

export type Axes = Record<Side, Axis>;

/** A lone limit beyond the other end takes that end along. A log axis has no place for 0 or less. */
function limited(axis: Axis, limits: Limits = ["auto", "auto"]): Domain {
  const [low, high] = limits.map((end) =>
    end === "auto" || (axis.log && end <= 0) ? undefined : end,
  );
  const [from, to] = axis.domain;
  const width = plotted(axis, to) - plotted(axis, from);
  const shifted = (end: number, by: number): number => unplotted(axis, plotted(axis, end) + by);
  return [
    low ?? (high !== undefined && high <= from ? shifted(high, -width) : from),
    high ?? (low !== undefined && low >= to ? shifted(low, width) : to),
  ];
}

export function axesOf(sample: Sample | undefined, state: PointsState): Axes {
  if (!sample) return { x: { domain: [0, 10] }, y: { domain: [0, 10] } };
  const axis = (side: Side, name: string, log?: boolean): Axis => {
    const title = state[`${side}Title`] ?? name;
    const domain = rangeOf(side, sample, state, state[`${side}Range`]);
    return {
      label: log ? `${title} (log scale)` : title,
      domain: limited({ domain, log }, state[`${side}Limits`]),
      log,
      ticks: dateTicksIf(holdsDates(state.table, name)),
    };
  };
  return { x: axis("x", sample.names[0], state.logX), y: axis("y", sample.response, state.logY) };
}
