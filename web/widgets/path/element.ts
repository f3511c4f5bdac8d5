import { property } from "lit/decorators.js";
import type { PathReply } from "../../data/replies/path.ts";
import type { Shown } from "../../runtime/requests.ts";
import { type Flag, flag, type Numeric, numberIn, oneOf } from "../base/attributes.ts";
import { previewsOf } from "../base/previews.ts";
import { type Kind, Widget } from "../base/widget.ts";
import { METHODS, type Method } from "./reply.ts";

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

/**
 * Ridge and lasso side by side, on one λ.
 *
 * @tag fitscope-path
 * @csspart bars - The list of coefficients.
 */
export class PathWidget extends Widget<PathReply, PathResult> {
  readonly kind: Kind = {
    view: "path",
    defaultExample: "sparse",
    controls: ["examples", "standardize", "mix", "lambda", "bars", "cv", "objective", "zeros"],
    heights: [750, 1180],
    previewSuffices: true,
    reportsProgress: true,
  };

  /** The penalty, from 0. By default it is where cross-validation and some zeros agree. */
  @property() lambda?: Numeric;
  /** `false` penalizes the columns in their own units. It is on except for `sparse`. */
  @property() standardize?: Flag;
  /** The lasso's share of the penalty, from 0.01 to 1. Below 1 it is an elastic net. */
  @property() mix?: Numeric;
  /** The path to cross-validate: `lasso` (the default) or `ridge`. */
  @property() validate?: string | null;

  /** The last λ that was not one of Python's own stops. */
  private typed?: number;

  get standardizesByDefault(): boolean {
    return this.table?.example !== "sparse";
  }

  /** The slider's stop. While Python works on a typed λ, it is the nearest one above. */
  get stop(): number {
    if (!this.shown) return 0;
    const { lambdas, start } = this.shown.reply;
    const lambda = Number(this.lambda ?? start);
    const stop = lambdas.findIndex((value) => value >= lambda);
    return stop < 0 ? lambdas.length - 1 : stop;
  }

  override showExample(name: string): void {
    this.lambda = this.standardize = this.typed = undefined;
    super.showExample(name);
  }

  protected override get position(): number {
    return this.stop;
  }

  protected options(): object {
    const lambda = numberIn("lambda", this.lambda);
    const mix = numberIn("mix", this.mix, { min: 0.01, max: 1 });
    const validate = oneOf("validate", this.validate, METHODS);
    if (lambda !== undefined && this.shown?.reply.lambdas.includes(lambda) === false) {
      this.typed = lambda;
    }
    // A preview's cross-validation is already paid for.
    const unwanted = !this.shows("cv") && !previewsOf(this.table).length;
    return {
      standardize:
        (flag("standardize", this.standardize) ?? this.standardizesByDefault) && undefined,
      mix: mix === 1 ? undefined : mix,
      typed: this.typed,
      validate: unwanted ? "none" : validate === "ridge" ? validate : undefined,
    };
  }

  /** A reply with a typed stop answers for the state without it too. */
  protected override openingOptions(options: object): object {
    return { ...options, typed: undefined };
  }

  protected summarize({ reply, sample }: Shown<PathReply>): PathResult {
    const { stop } = this;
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
      ...{ lambda: lambdas[stop], names: [...sample.names], ridge, lasso, mix, standardize, notes },
      cv: cv && { of: cv.of, lambdaMin: cv.lambda_min, lambda1se: cv.lambda_1se },
    };
  }

  protected async makeFigure() {
    return new (await import("./figure.ts")).PathFigure(this);
  }
}
