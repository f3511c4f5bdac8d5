/** The element's `result`: the plane on show, how it wobbles, and how far off it is. */
import { textsOf } from "../../data/notes.ts";
import type { PlaneReply, Planes } from "../../data/replies/plane.ts";

interface Estimate {
  intercept: number;
  coef: number[];
  /** Each slope's standard deviation over all samples with these x. */
  wobble: number[];
}

export interface PlaneResult extends Estimate {
  n: number;
  names: string[];
  /** Between the two predictors, as they are drawn. */
  correlation: number;
  /** How many times the correlation multiplies least squares' wobble: 1 / √(1 − r²). */
  inflation: number;
  lambda: number;
  /** The sample on show, counted from 1. */
  sample: number;
  rss: number;
  r2: number | null;
  /** The noise's standard deviation: the true one, or else least squares' estimate. */
  noise: number;
  /** The same sample with no penalty. Its `wobble` is the slopes' standard errors. */
  leastSquares: Estimate;
  /** Null unless the data is made up. */
  truth: {
    intercept: number;
    coef: number[];
    /** Each slope's mean over all samples, less its true value. */
    bias: number[];
    /** The root mean square of the slopes' misses, over both slopes and all samples. */
    error: number;
    leastSquaresError: number;
  } | null;
  notes: string[];
}

/** The two slopes in one sample. */
export const slopesOf = ({ slopes }: Planes, sample: number): number[] =>
  slopes.map((row) => row[sample]);

/** The heights of the points in one sample. */
export const responsesOf = ({ points }: PlaneReply, sample: number): Float64Array =>
  points.responses.slice(sample * points.rows.length, (sample + 1) * points.rows.length);

/** `shown` is the sample's place, counted from 0. */
export function resultOf(reply: PlaneReply, shown: number): PlaneResult {
  const { n, names, correlation, inflation, noise, truth } = reply;
  const r2 = reply.r2[shown];
  const estimate = (planes: Planes): Estimate => ({
    intercept: planes.intercepts[shown],
    coef: slopesOf(planes, shown),
    wobble: planes.wobble,
  });
  return {
    ...{ n, names, correlation, inflation, lambda: reply.lam, sample: shown + 1 },
    ...estimate(reply.fitted),
    ...{ rss: reply.rss[shown], r2: Number.isNaN(r2) ? null : r2, noise },
    leastSquares: estimate(reply.least_squares),
    truth: truth && {
      intercept: truth.intercept,
      coef: truth.coef,
      bias: truth.biases,
      error: truth.error,
      leastSquaresError: truth.least_squares_error,
    },
    notes: textsOf(reply.notes),
  };
}
