/** The element's `result`: the run, and the step on show. */
import { textsOf } from "../../data/notes.ts";
import type { DescentReply, Run } from "../../data/replies/descent.ts";
import { rowOf } from "./steps.ts";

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

const runResult = ({ rate, limit, losses, status }: Run): RunResult => ({
  rate,
  maxStableRate: limit,
  steps: losses.length - 1,
  finalLoss: losses[losses.length - 1],
  status,
});

export function resultOf(reply: DescentReply, step: number): DescentResult {
  const { standardized, references, notes } = reply;
  const [intercept, ...coef] = rowOf(reply, reply.iterates, step);
  return {
    ...runResult(reply),
    standardized,
    minimumLoss: reply.least,
    step,
    intercept,
    coef,
    loss: reply.losses[step],
    parameters: rowOf(reply, reply.points, step),
    gradient: rowOf(reply, reply.gradients, step),
    comparison: {
      raw: runResult(references.raw),
      standardized: runResult(references.standardized),
    },
    notes: textsOf(notes),
  };
}
