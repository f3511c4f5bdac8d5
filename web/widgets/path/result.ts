/** The element's `result`: the two models at one of the slider's stops. */
import { orNull } from "../../data/missing.ts";
import { textsOf } from "../../data/notes.ts";
import type { Method } from "./methods.ts";
import type { Scene } from "./scene.ts";

export interface Model {
  /** Null where ridge matches an empty lasso, for which its λ is infinite. */
  lambda: number | null;
  intercept: number;
  coef: number[];
  /** Null where an elastic net is too large for it to be worth the wait. */
  df: number | null;
  r2: number | null;
  /** The λ with the least cross-validated error. */
  best: number | null;
}

export interface PathResult extends Record<Method, Model> {
  /** The slider's. */
  lambda: number;
  match: "fit" | "lambda";
  names: string[];
  /** Those of `names` that ever enter the lasso, the first to do so first. */
  order: string[];
  /** Below 1, `lasso` holds the elastic net with this `l1_ratio`. */
  mix: number;
  standardize: boolean;
  cv: { of: Method; lambdaMin: number; lambda1se: number } | null;
  /** With `plot="stability"`, the share of resamples that keep each feature. */
  stability: number[] | null;
  notes: string[];
}

export function resultOf(scene: Scene, stop: number): PathResult {
  const { reply, match, shown, arrangement } = scene;
  const { mix, standardize } = reply;
  const { names } = shown.sample;
  const model = (method: Method): Model => {
    const { lambdas, intercept, coef, df, r2 } = scene.fits(method);
    return {
      lambda: orNull(lambdas[stop]),
      intercept: intercept[stop],
      coef: coef.map((values) => values[stop]),
      df: orNull(df[stop]),
      r2: orNull(r2[stop]),
      best: reply[method].cv?.lambda_min ?? null,
    };
  };
  const { cv } = reply[arrangement.judged];
  return {
    ...{ lambda: reply.lambdas[stop], match, mix, standardize },
    names: [...names],
    order: reply.order.map((feature) => names[feature]),
    ridge: model("ridge"),
    lasso: model("lasso"),
    cv: cv && { of: arrangement.judged, lambdaMin: cv.lambda_min, lambda1se: cv.lambda_1se },
    stability: reply.stability?.kept.map((shares) => shares[stop]) ?? null,
    notes: textsOf(reply.notes),
  };
}
