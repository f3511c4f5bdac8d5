/** The element's `result`. */
import { orNull } from "../../data/missing.ts";
import { textsOf } from "../../data/notes.ts";
import { fittedIn, type Penalty, type PolyReply } from "./reply.ts";

type Maybe = number | null;

export interface PolyResult {
  n: number;
  degree: Maybe;
  penalty: Penalty | null;
  lambda: Maybe;
  trainMse: Maybe;
  /** On new noisy points, or on held-out points where the true curve is unknown: see `testKind`. */
  testMse: Maybe;
  /** The two parts of `testMse`, where the true curve is known: the error against it, and the noise. */
  truthMse: Maybe;
  noiseFloor: Maybe;
  /** "test", "leave-one-out" or, under a penalty with over 30 points, "10-fold". */
  testKind: string | null;
  intercept: Maybe;
  /** Of x, x², …; or, with a `shift`, of the powers of (x − centre) / unit. */
  coef: Maybe[];
  shift: { centre: number; unit: number } | null;
  /** The largest size among the coefficients, in the variable that least squares is written in. */
  largestCoefficient: Maybe;
  /** The right-hand side, as shown. */
  equation: string | null;
  /** The errors of least squares at each degree from 0 to 15. */
  errors: { train: Maybe[]; test: Maybe[] };
  bestDegree: Maybe;
  /** Whether least squares has just one answer at this degree. */
  unique: boolean;
  /** The standard deviation of the resampled curves, while they are on. */
  spread: Maybe;
  /** Why anything above is null or not unique, and how many rows were left out. */
  notes: string[];
}

const listed = (values: Iterable<number> = []): Maybe[] => Array.from(values, orNull);

export function resultOf(reply: PolyReply): PolyResult {
  const fit = fittedIn(reply);
  const [intercept = null, ...coef] = listed(fit?.parameters);
  return {
    n: reply.n,
    degree: fit?.degree ?? null,
    penalty: fit?.penalty ?? null,
    lambda: fit?.lam ?? null,
    trainMse: fit?.train ?? null,
    testMse: fit?.unseen ?? null,
    truthMse: fit?.truth_error ?? null,
    noiseFloor: fit?.noise_floor ?? null,
    testKind: (fit?.by_lambda ?? fit?.by_degree)?.kind ?? null,
    intercept,
    coef,
    shift: fit?.shift ? { centre: fit.shift.centre, unit: fit.shift.unit } : null,
    largestCoefficient: fit?.largest ?? null,
    equation: fit?.equation ?? null,
    errors: { train: listed(fit?.by_degree.train), test: listed(fit?.by_degree.unseen) },
    bestDegree: fit?.by_degree.best ?? null,
    unique: !!fit && fit.degree <= fit.determined,
    spread: fit?.spread ?? null,
    notes: textsOf(reply.notes),
  };
}
