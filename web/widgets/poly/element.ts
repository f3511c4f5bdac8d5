import { property } from "lit/decorators.js";
import type { Shown } from "../../runtime/requests.ts";
import { type Flag, flag, type Numeric, numberIn, oneOf } from "../base/attributes.ts";
import { type Kind, Widget } from "../base/widget.ts";
import { fittedIn, HIGHEST_DEGREE, type Penalty, type PolyReply } from "./reply.ts";

type Maybe = number | null;

export interface PolyResult {
  n: number;
  degree: Maybe;
  penalty: Penalty | null;
  lambda: Maybe;
  trainMse: Maybe;
  /** Against the true curve, or on held-out points where that is unknown: see `testKind`. */
  testMse: Maybe;
  /** "test", "leave-one-out" or, under a penalty with over 30 points, "10-fold". */
  testKind: string | null;
  intercept: Maybe;
  /** Of x, x², …; or, with a `shift`, of the powers of (x − centre) / unit. */
  coef: Maybe[];
  shift: { centre: number; unit: number } | null;
  /** The largest size in `coef`. */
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

export const DEFAULT_DEGREE = 3;

const listed = (values: Iterable<number> = []): Maybe[] =>
  Array.from(values, (value) => (Number.isFinite(value) ? value : null));

/**
 * A polynomial through editable points: underfitting, overfitting, and a penalty as the cure.
 *
 * @tag fitscope-poly
 * @csspart equation - The polynomial, written out.
 */
export class PolyWidget extends Widget<PolyReply, PolyResult> {
  readonly kind: Kind = {
    view: "poly",
    defaultExample: "sine",
    controls: [
      ...["examples", "undo", "remove", "clear", "axes", "degree", "penalty", "resample"],
      ...["errors", "coefficients", "readouts", "equation"],
    ],
    heights: [750, 1240],
    most: 1,
  };

  /** From 0 to 15. By default it is 3. */
  @property() degree?: Numeric;
  /** `none` (the default), `ridge` or `lasso`, on the standardized powers of a centred x. */
  @property() penalty?: string | null;
  /** The penalty's strength, from 0. By default it is mild. */
  @property() lambda?: Numeric;
  /** Draw the fits to 20 other samples, with the same x and fresh noise. */
  @property() resample?: Flag;
  /** Which 20 samples: a whole number, by default 0. */
  @property() seed?: Numeric;

  override showExample(name: string): void {
    this.lambda = undefined;
    super.showExample(name);
  }

  protected options(): object {
    const degree = numberIn("degree", this.degree, { max: HIGHEST_DEGREE, whole: true });
    const penalty = oneOf("penalty", this.penalty, ["none", "ridge", "lasso"]);
    const lam = numberIn("lambda", this.lambda);
    const seed = numberIn("seed", this.seed, { whole: true }) ?? 0;
    return {
      degree: degree ?? DEFAULT_DEGREE,
      ...(penalty && penalty !== "none" && { penalty, lam }),
      seed: flag("resample", this.resample) ? seed : undefined,
    };
  }

  protected summarize({ reply }: Shown<PolyReply>): PolyResult {
    const fit = fittedIn(reply);
    const [intercept = null, ...coef] = listed(fit?.parameters);
    return {
      n: reply.n,
      degree: fit?.degree ?? null,
      penalty: fit?.penalty ?? null,
      lambda: fit?.lam ?? null,
      trainMse: fit?.train ?? null,
      testMse: fit?.unseen ?? null,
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
      notes: reply.notes,
    };
  }

  protected async makeFigure() {
    return new (await import("./figure.ts")).PolyFigure(this);
  }
}
