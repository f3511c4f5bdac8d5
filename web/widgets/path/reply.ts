/** What fitscope/views/path.py returns. */

export type Method = "ridge" | "lasso";
export const METHODS: Method[] = ["ridge", "lasso"];

/** Each array runs over the stops. */
export interface PathColumns {
  intercept: Float64Array;
  /** One array for each feature, in the user's units. */
  coef: Float64Array[];
  df: Float64Array;
  r2: Float64Array;
}

export interface Validation {
  of: Method;
  folds: number;
  lambdas: Float64Array;
  mse: Float32Array;
  se: Float32Array;
  lambda_min: number;
  lambda_1se: number;
}

/** A library's arguments for λ = 1. Its penalty is proportional to λ, and its mix is not. */
export interface Equivalent {
  sklearn_estimator: string;
  sklearn_alpha: number;
  sklearn_l1_ratio: number;
  glmnet_lambda: number | null;
  glmnet_alpha: number | null;
}

export interface PathReply extends Record<Method, PathColumns> {
  n: number;
  standardize: boolean;
  mix: number;
  /** The slider's stops, ascending from 0. */
  lambdas: Float64Array;
  /** The λ to show until the reader chooses one. */
  start: number;
  /** The ends of the λ axis. */
  range: [number, number];
  /** Multiplying by these gives the coefficients that the penalty sees. */
  scales: Float64Array;
  moves: { lam: number; column: number; enters: boolean }[];
  /** The features, starting with the last that the lasso gives up. */
  order: number[];
  cv: Validation | null;
  equivalents: Record<Method, Equivalent>;
  notes: string[];
}
