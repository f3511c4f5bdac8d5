/** The element's `result`. On a log axis, the lines are those of the base-10 logarithms. */
import { textsOf } from "../../data/notes.ts";
import type { FitReply } from "../../data/replies/fit.ts";

export interface LineResult {
  n: number;
  slope: number | null;
  intercept: number | null;
  r: number | null;
  r2: number | null;
  rss: number | null;
}

export interface FitResult extends LineResult {
  /** The RSS of the reader's own line, while that is on. */
  yourRss: number | null;
  /** The slope's standard error and its 95% interval, while `uncertainty` is on. */
  uncertainty: { error: number | null; lower: number | null; upper: number | null } | null;
  /** A line for each value of the `group` column. */
  groups: (LineResult & { name: string })[];
  /** The lines that `robust` names. */
  robust: { method: string; slope: number; intercept: number | null }[];
  /** Why anything above is null, and how many rows were left out. */
  notes: string[];
}

function lineOf(line: Partial<LineResult>): LineResult {
  const { n = 0, slope = null, intercept = null, r = null, r2 = null, rss = null } = line;
  return { n, slope, intercept, r, r2, rss };
}

export function resultOf(reply: FitReply): FitResult {
  const { your_rss = null, uncertainty = null, groups = [], robust = [], notes } = reply;
  return {
    ...lineOf(reply),
    yourRss: your_rss,
    uncertainty,
    groups: groups.map((group) => ({ name: group.name, ...lineOf(group) })),
    robust: robust.map(({ method, slope, intercept }) => ({ method, slope, intercept })),
    notes: textsOf(notes),
  };
}
