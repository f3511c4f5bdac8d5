import { property } from "lit/decorators.js";
import type { DescentReply, Run } from "../../data/replies/descent.ts";
import { Refusal } from "../../runtime/backend.ts";
import type { Shown } from "../../runtime/requests.ts";
import { type Flag, flag, type Numeric, numberIn, wordsIn } from "../base/attributes.ts";
import { type Kind, Widget } from "../base/widget.ts";

export type Outcome = "converged" | "running" | "diverged";

interface RunResult {
  rate: number;
  /** The steps taken. A run that blows up is cut short. */
  steps: number;
  maxStableRate: number;
  finalLoss: number;
  status: Outcome;
}

export interface DescentResult extends RunResult {
  standardized: boolean;
  minimumLoss: number;
  /** The step on show, with its model in the data's own units and its mean squared error. */
  step: number;
  intercept: number;
  coef: number[];
  loss: number;
  /** At that step, in the descent's own coordinates, with the intercept first. */
  parameters: number[];
  gradient: number[];
  /** The two runs from zero that `compare` draws. */
  comparison: { raw: RunResult; standardized: RunResult };
  notes: string[];
}

const resultOf = ({ rate, limit, losses, status }: Run): RunResult => ({
  rate,
  maxStableRate: limit,
  steps: losses.length - 1,
  finalLoss: losses[losses.length - 1],
  status,
});

/** One step's row of a flat matrix. */
export function rowOf(reply: DescentReply, matrix: Float64Array, step: number): number[] {
  const size = reply.first_row.x.length + 1;
  return [...matrix.subarray(step * size, (step + 1) * size)];
}

/**
 * Gradient descent on the mean squared error, a step at a time.
 *
 * @tag fitscope-descent
 * @csspart limit - The largest stable rate, marked under the slider.
 * @csspart working - The step on show, with its numbers.
 */
export class DescentWidget extends Widget<DescentReply, DescentResult> {
  readonly kind: Kind = {
    view: "descent",
    defaultExample: "line",
    controls: [
      ...["examples", "standardize", "compare", "steps", "plane", "start"],
      ...["line", "loss", "rate", "player", "working"],
    ],
    heights: [770, 1310],
  };

  /** The learning rate. By default it is a stable one for the data. */
  @property() rate?: Numeric;
  /** The length of the run, up to 10,000: by default 100 with one feature and 200 with more. */
  @property() steps?: Numeric;
  /** The step on show. A number past the end shows the last. */
  @property() step?: Numeric;
  /** Descend on standardized features. It is on by default, except for the example `line`. */
  @property() standardize?: Flag;
  /** Draw the loss of a raw and a standardized run too. It is on by default with several features. */
  @property() compare?: Flag;
  /** The intercept and weights to start from, with commas between, in the descent's coordinates. */
  @property() start?: string | null;
  /** The parameter that runs across the contours: 0 for the intercept, 1 for the first weight. */
  @property() across?: Numeric;
  /** The parameter that runs up the contours. */
  @property() up?: Numeric;

  get standardizesByDefault(): boolean {
    return this.table?.example !== "line";
  }

  /** `step`, within the run on show. */
  override get position(): number {
    const last = (this.shown?.reply.losses.length ?? 1) - 1;
    return Math.min(Math.max(Math.floor(Number(this.step)) || 0, 0), last);
  }

  protected options(): object {
    flag("compare", this.compare);
    numberIn("step", this.step, { whole: true });
    const start = wordsIn(this.start?.toString()).map(Number);
    if (!start.every(Number.isFinite)) {
      throw new Refusal(`The start attribute is "${this.start}", but must be a list of numbers.`);
    }
    return {
      standardize:
        (flag("standardize", this.standardize) ?? this.standardizesByDefault) && undefined,
      rate: numberIn("rate", this.rate),
      steps: numberIn("steps", this.steps, { min: 1, max: 10_000, whole: true }),
      start: start.length ? start : undefined,
      across: numberIn("across", this.across, { whole: true }),
      up: numberIn("up", this.up, { whole: true }),
    };
  }

  protected summarize({ reply }: Shown<DescentReply>): DescentResult {
    const { standardized, references, notes } = reply;
    const step = this.position;
    const [intercept, ...coef] = rowOf(reply, reply.iterates, step);
    return {
      ...resultOf(reply),
      standardized,
      minimumLoss: reply.least,
      step,
      intercept,
      coef,
      loss: reply.losses[step],
      parameters: rowOf(reply, reply.points, step),
      gradient: rowOf(reply, reply.gradients, step),
      comparison: {
        raw: resultOf(references.raw),
        standardized: resultOf(references.standardized),
      },
      notes,
    };
  }

  protected async makeFigure() {
    return new (await import("./figure.ts")).DescentFigure(this);
  }
}
