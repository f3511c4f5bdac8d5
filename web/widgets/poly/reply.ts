/** What fitscope/views/poly.py returns. */

export type Penalty = "ridge" | "lasso";

/** Mean squared errors, against the degree or against λ. */
export interface Errors {
  train: Float64Array;
  unseen: Float64Array;
  /** How `unseen` was measured: "test", "leave-one-out" or "10-fold". */
  kind: string;
  /** The index of the least of `unseen`. */
  best: number | null;
}

export interface Fitted {
  n: number;
  notes: string[];
  degree: number;
  /** The highest degree at which least squares is unique. */
  determined: number;
  grid: Float64Array;
  curve: Float64Array;
  truth: [x: Float64Array, y: Float64Array] | null;
  train: number | null;
  unseen: number | null;
  by_degree: Errors;
  /** The intercept, then the coefficients of the powers of x, or of the shifted variable. */
  parameters: Float64Array;
  shift?: { centre: number; unit: number; letter: string; text: string };
  largest: number | null;
  equation: string;
  resamples?: Float64Array[];
  spread?: number | null;
  /** These come with a penalty that has something to act on, the last two only when not hurried. */
  penalty?: Penalty;
  lam?: number;
  stops?: number[];
  least_squares?: { curve: Float64Array; unseen: number | null };
  by_lambda?: Errors & { lambdas: number[] };
  unpenalized?: Float64Array;
}

export type PolyReply = Fitted | { n: 0; notes: string[] };

export const HIGHEST_DEGREE = 15;

export const fittedIn = (reply?: PolyReply): Fitted | undefined =>
  reply && "curve" in reply ? reply : undefined;
