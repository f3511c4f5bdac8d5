/** A sample as it is drawn: without the rows that the fit leaves out, and with its groups numbered. */
import type { Sample } from "../../data/sample.ts";
import { levelText, type TextColumn } from "../../data/table.ts";
import { MOST_GROUPS } from "../../plot/groups.ts";
import type { Cloud } from "../../plot/stacks.ts";
import { completeRows } from "../state/columns.ts";
import { isOffAxes, type PointsState } from "./state.ts";

export interface NamedCloud extends Cloud {
  /** In the order of their names, so that a group keeps its look however the rows are listed. */
  groupNames?: string[];
}

const { compare } = new Intl.Collator("en", { numeric: true });
const known = new WeakMap<Sample, { key: string; cloud: NamedCloud }>();

function groupsOf(group: TextColumn, ys: Float64Array): Partial<NamedCloud> {
  const isPresent = new Uint8Array(group.ends.length);
  for (let row = 0; row < ys.length; row++) {
    if (!Number.isNaN(ys[row])) isPresent[group.values[row]] = 1;
  }
  const levels = [...isPresent.keys()].filter((level) => isPresent[level]);
  if (levels.length > MOST_GROUPS) return {};
  levels.sort((a, b) => compare(levelText(group, a), levelText(group, b)));
  const places = Int32Array.from(isPresent, (_, level) => levels.indexOf(level));
  const groups = new Int32Array(ys.length);
  for (let row = 0; row < ys.length; row++) groups[row] = places[group.values[row]] ?? -1;
  return { groups, groupNames: levels.map((level) => levelText(group, level)) };
}

/** It is copied only if a row must be blanked, since this runs at each step of a drag. */
function onAxes(xs: Float64Array, ys: Float64Array, state: PointsState): Float64Array {
  let drawn = ys;
  for (let row = 0; row < ys.length; row++) {
    if (!isOffAxes(state, xs[row], ys[row])) continue;
    if (drawn === ys) drawn = ys.slice();
    drawn[row] = Number.NaN;
  }
  return drawn;
}

export function cloudOf(sample: Sample, state: PointsState): NamedCloud {
  const { logX, logY } = state;
  const key = `${logX} ${logY}`;
  const before = known.get(sample);
  if (before?.key === key) return before.cloud;
  // A missing x or y hides a row by itself, which saves a pass over them all at each step of a drag.
  const { columns, y, weights, group } =
    sample.weights || sample.group ? completeRows(sample) : sample;
  const [xs] = columns;
  const ys = logX || logY ? onAxes(xs, y, state) : y;
  const cloud = { xs, ys, weights: weights?.values, ...(group && groupsOf(group, ys)) };
  known.set(sample, { key, cloud });
  return cloud;
}
