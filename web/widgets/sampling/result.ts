/** The element's `result`. */
import { orNull } from "../../data/missing.ts";
import { textsOf } from "../../data/notes.ts";
import { heightAt } from "../../plot/lines.ts";
import type { SamplingReply } from "./reply.ts";

type Maybe = number | null;

export interface SamplingResult {
  /** `simulate` with no data, and otherwise the `method`. What belongs to another mode is null. */
  mode: "simulate" | "shuffle" | "bootstrap";
  /** The points in one sample. */
  n: number;
  /** How many samples, shuffles or resamples have been drawn. */
  samples: number;
  /** The true line, or the data's own. */
  slope: number;
  intercept: number;
  /** The slope of each draw, in order. A resample whose points share one x has none. */
  slopes: Maybe[];
  /** Their standard deviation. */
  spread: Maybe;
  /** By the formula: the root mean square of the samples' own, or the bootstrapped data's. */
  standardError: Maybe;
  /** How many 95% intervals miss the true slope, and the share that hold it. */
  misses: Maybe;
  coverage: Maybe;
  /** The latest sample's slope, with its 95% interval. */
  latest: { slope: number; lower: number; upper: number } | null;
  /** How many shuffles are as steep as the data, the p-value from that, and the t test's. */
  asSteep: Maybe;
  p: Maybe;
  formulaP: Maybe;
  /** The middle 95% of the bootstrap's slopes, and the formula's 95% interval. */
  interval: { lower: number; upper: number } | null;
  formulaInterval: { lower: number; upper: number } | null;
  /**
   * Of coverage: `holds`, `under`, `over`, `few` samples to tell, or a `fluke`. Of the data's
   * slope among the shuffles: `rare`, `common` or `undecided`.
   */
  verdict: string | null;
  notes: string[];
}

function particulars(reply: SamplingReply): Partial<SamplingResult> {
  if (reply.mode === "simulate") {
    const { counted, coverage, verdict, typical_error, slopes, margins } = reply;
    const [slope, margin] = [slopes[slopes.length - 1], margins[slopes.length - 1]];
    const latest = { slope, lower: slope - margin, upper: slope + margin };
    return { misses: counted, coverage, verdict, standardError: typical_error, latest };
  }
  if (reply.mode === "shuffle") {
    const { counted, p, formula_p, verdict } = reply;
    return { asSteep: counted, p, formulaP: formula_p, verdict };
  }
  const { lower, upper, formula_lower, formula_upper, formula_error } = reply;
  return {
    interval: lower === null || upper === null ? null : { lower, upper },
    formulaInterval: { lower: formula_lower, upper: formula_upper },
    standardError: formula_error,
  };
}

export const resultOf = (reply: SamplingReply): SamplingResult => ({
  mode: reply.mode,
  n: reply.n,
  samples: reply.slopes.length,
  slope: reply.line.slope,
  intercept: heightAt(reply.line, 0),
  slopes: Array.from(reply.slopes, orNull),
  spread: reply.spread,
  standardError: null,
  misses: null,
  coverage: null,
  latest: null,
  asSteep: null,
  p: null,
  formulaP: null,
  interval: null,
  formulaInterval: null,
  verdict: null,
  notes: textsOf(reply.notes),
  ...particulars(reply),
});
