/** What the views in fitscope/views/studio/ return. An undefined number is null or NaN. */
import type { Method } from "./state/work.ts";

/** A row's `status`. */
export const [USED, MISSING, EXCLUDED] = [0, 1, 2];

export interface Term {
  column: number;
  name: string;
  kind: string;
  typical: number;
  log: boolean;
  degree: number;
  centre: number;
  /** The baseline comes first. */
  levels: number[];
  level_names: string[];
}

export interface Feature {
  key: string;
  name: string;
  term: number;
  /** Null if the request said that it had these already. */
  values: Float64Array | null;
}

export interface DesignReply {
  status: Uint8Array;
  /** The number of rows with each status. */
  counts: number[];
  gaps: [column: string, missing: number][];
  problem?: string;
  /** The rows that cause the problem. */
  culprits?: Int32Array;
  matrix?: {
    response: string;
    y: Float64Array;
    terms: Term[];
    features: Feature[];
    notes: string[];
  };
}

/** The columns of the coefficient table start with the intercept; `unit` does not. */
export interface ModelReply {
  method: Method;
  lambda: number | null;
  n: number;
  r2: number | null;
  adj_r2: number | null;
  rmse: number | null;
  df: number;
  estimate: Float64Array;
  std_error?: Float64Array;
  p?: Float64Array;
  lower_95?: Float64Array;
  upper_95?: Float64Array;
  unit: Float64Array;
  closest: number;
  fitted: Float64Array;
  residuals: Float64Array;
  notes: string[];
}

export interface CompareReply {
  folds: number;
  methods: { method: Method; lambda: number | null; rmse: number; se: number; kept: number }[];
  mean_rmse: number;
}

export type Range = [low: number | null, high: number | null];

export interface PredictReply {
  value: number | null;
  mean?: Range;
  single?: Range;
  /** The columns whose typed values lie beyond the data. */
  outside: string | null;
}
