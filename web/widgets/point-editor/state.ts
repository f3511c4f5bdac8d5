/** The settings of a plot of editable points: its axes, which follow new data and never an edit. */
import type { Sample } from "../../data/sample.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import { completeRows } from "../state/columns.ts";
import { numbers, type Setting, type StateOf, undoable } from "../state/settings.ts";
import type { WidgetState } from "../state/shared.ts";

const fitted = new WeakMap<Sample, { xRange: Domain; yRange: Domain }>();

/** Axes with room around the points. */
export function rangesFor(sample: Sample): { xRange: Domain; yRange: Domain } {
  const { columns, y } = completeRows(sample);
  const ranges = fitted.get(sample) ?? {
    xRange: padded(extent(columns[0])),
    yRange: padded(extent(y), 0.15),
  };
  fitted.set(sample, ranges);
  return ranges;
}

const ends = numbers(
  "two numbers, the lower first",
  (list) => list.length === 2 && list[0] < list[1],
);

/** Until the first edit fixes it, a range is left out, and is the one that fits the points. */
const range = (name: "xRange" | "yRange"): Setting<Domain> => ({
  ...(undoable(ends) as Setting<Domain>),
  follow: (value, { isEdit, sample }) =>
    isEdit && sample ? (value ?? rangesFor(sample)[name]) : undefined,
});

export const AXES_SETTINGS = { xRange: range("xRange"), yRange: range("yRange") };

/** The editor's buttons, by their names for `hide`. */
export const EDITOR_CONTROLS = ["remove", "clear", "axes"];

export type PointsState = WidgetState & StateOf<typeof AXES_SETTINGS>;
