/** The element's `result`: the two models at one of the slider's stops. */
import { textsOf } from "../../data/notes.ts";
import type { PathReply } from "../../data/replies/path.ts";
import type { Shown } from "../../runtime/requests.ts";
import { METHODS, type Method } from "./methods.ts";

export interface Model {
  intercept: number;
  coef: number[];
  df: number;
  r2: number | null;
}

export interface PathResult extends Record<Method, Model> {
  lambda: number;
  names: string[];
  /** Below 1, `lasso` holds the elastic net with this `l1_ratio`. */
  mix: number;
  standardize: boolean;
  cv: { of: Method; lambdaMin: number; lambda1se: number } | null;
  notes: string[];
}

export function resultOf({ reply, sample }: Shown<PathReply>, stop: number): PathResult {
  const { lambdas, mix, standardize, cv, notes } = reply;
  const [ridge, lasso] = METHODS.map((method): Model => {
    const { intercept, coef, df, r2 } = reply[method];
    return {
      intercept: intercept[stop],
      coef: coef.map((values) => values[stop]),
      df: df[stop],
      r2: Number.isNaN(r2[stop]) ? null : r2[stop],
    };
  });
  return {
    ...{
      lambda: lambdas[stop],
      names: [...sample.names],
      ridge,
      lasso,
      mix,
      standardize,
      notes: textsOf(notes),
    },
    cv: cv && { of: cv.of, lambdaMin: cv.lambda_min, lambda1se: cv.lambda_1se },
  };
}
