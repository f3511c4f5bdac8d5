/** The settings of a plot of editable points: its axes, which follow new data and never an edit. */
import type { Sample } from "../../data/sample.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import { completeRows } from "../state/columns.ts";
import {
  flag,
  numbers,
  perMenuChoice,
  type Setting,
  type StateOf,
  text,
  undoable,
  wordsIn,
} from "../state/settings.ts";
import type { WidgetState } from "../state/shared.ts";

export type Side = "x" | "y";

/** The ends of an axis as someone has set them. */
export type Limits = (number | "auto")[];

/** What decides the range that suits some points. With `origin` it takes in 0. */
type Scaling = { logX?: boolean; logY?: boolean; origin?: boolean };

const fitted = new WeakMap<Sample, Record<string, Domain>>();

/** A log axis has no 0 to hold a line to. */
export const isHeld = ({ origin, logX, logY }: Scaling): boolean => !!origin && !logX && !logY;

/** A log axis has no place for 0 or less. */
export const isOffAxes = ({ logX, logY }: Scaling, x: number, y: number): boolean =>
  (!!logX && x <= 0) || (!!logY && y <= 0);

function withRoom(side: Side, sample: Sample, scaling: Scaling): Domain {
  const { logX, logY } = scaling;
  const { columns, y } = completeRows(sample);
  const [all, share, log] = side === "x" ? [columns[0], 0.08, logX] : [y, 0.15, logY];
  const isDrawn = (_: number, row: number): boolean => !isOffAxes(scaling, columns[0][row], y[row]);
  const values = logX || logY ? all.filter(isDrawn) : all;
  const zero = isHeld(scaling) && values.length ? [0] : [];
  const ends = extent(log ? values.map(Math.log10) : values, zero);
  if (!log) return padded(ends, share);
  return (ends ? padded(ends, share) : [0, 2]).map((power) => 10 ** power) as Domain;
}

/** The `fixed` range if the axis can show it, or else one with room around the points. */
export function rangeOf(side: Side, sample: Sample, scaling: Scaling, fixed?: Domain): Domain {
  const { logX, logY, origin } = scaling;
  const log = side === "x" ? logX : logY;
  if (fixed && (!log || fixed[0] > 0)) return fixed;
  const ranges = fitted.get(sample) ?? {};
  const key = `${side} ${logX} ${logY} ${origin}`;
  fitted.set(sample, ranges);
  ranges[key] ??= withRoom(side, sample, scaling);
  return ranges[key];
}

const ends = numbers(
  "two numbers, the lower first",
  (list) => list.length === 2 && list[0] < list[1],
);

/** Until the first edit fixes it, a range is left out, and is the one that fits the points. */
const range = (side: Side): Setting<Domain> => ({
  ...(undoable(ends) as Setting<Domain>),
  follow: (value, { isEdit, sample, state }) =>
    isEdit && sample ? rangeOf(side, sample, state, value) : undefined,
});

const limits: Setting<Limits> = {
  wanted: `${ends.wanted}, either of which may be auto`,
  read(given) {
    const list = wordsIn(given).map((word) => (word === "auto" ? word : Number(word)));
    const [low, high] = list.map(Number);
    const areEnds = list.every((end) => end === "auto" || Number.isFinite(end));
    return areEnds && list.length === 2 && !(low >= high) ? list : undefined;
  },
};

const ofTheAxes = <Value>(setting: Setting<Value>): Setting<Value> =>
  undoable(perMenuChoice(setting));

export const AXES_SETTINGS = { xRange: range("x"), yRange: range("y") };

/** For a figure whose axes can be set. */
export const AXIS_OPTIONS = {
  xLimits: ofTheAxes(limits),
  yLimits: ofTheAxes(limits),
  xTitle: ofTheAxes(text),
  yTitle: ofTheAxes(text),
  logX: ofTheAxes(flag),
  logY: ofTheAxes(flag),
};

/** The editor's buttons, by their names for `hide`. */
export const EDITOR_CONTROLS = ["remove", "clear", "axes"] as const;

export type PointsState = WidgetState &
  StateOf<typeof AXES_SETTINGS & typeof AXIS_OPTIONS> &
  Scaling;
