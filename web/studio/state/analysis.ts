/** Keeps the results up with the work: choices → design matrix → fit → comparison, prediction. */

import type { ReactiveElement } from "lit";
import { RequestController, type Task } from "../../runtime/requests.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import {
  assemble,
  type DesignRequest,
  isLight,
  isWide,
  type Matrix,
  requestFor,
} from "../matrix.ts";
import type { CompareReply, DesignReply, ModelReply, PredictReply } from "../replies.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import type { Method, Work } from "./work.ts";

const stepsFor = (host: ReactiveElement) => ({
  design: new RequestController<DesignReply>(host, () => pageBackend),
  model: new RequestController<ModelReply>(host, () => pageBackend),
  comparison: new RequestController<CompareReply>(host, () => pageBackend),
  prediction: new RequestController<PredictReply>(host, () => pageBackend),
});

export class Analysis {
  /** The latest matrix. It is the work's own only while `design.current`. */
  matrix?: Matrix;
  method: Method = "ols";
  design: Outcome<DesignReply> = { current: false };
  model: Outcome<ModelReply> = { current: false };
  comparison: Outcome<CompareReply> = { current: false };
  prediction: Outcome<PredictReply> = { current: false };

  private steps;
  private work?: Work;
  private request?: DesignRequest;
  private assembled?: DesignReply;

  constructor(
    private readonly host: ReactiveElement,
    private readonly isInSight: (section: string) => boolean,
  ) {
    this.steps = stepsFor(host);
  }

  get activity(): Task | undefined {
    const steps = Object.values(this.steps).filter((step) => step.pending);
    if (!steps.length) return undefined;
    const { comparison, model } = this.steps;
    const validating = steps[0] === comparison || (steps[0] === model && this.method !== "ols");
    const cancel = (): void => {
      // The last first, so that stopping the one at work does not start the next.
      for (const step of steps.toReversed()) step.cancel();
    };
    return {
      label: validating ? "Cross-validating" : "Fitting",
      progress: steps[0].progress,
      cancel,
    };
  }

  /** The arguments by which a view finds the chosen fit. */
  get fit(): object {
    const { method, work } = this;
    return { method, penalty: method === "ols" ? 0 : work?.choices.penalty };
  }

  /** On a large table, a section is computed only while it is in sight. */
  wants(section: string): boolean {
    return this.isInSight(section) || (!!this.matrix && isLight(this.matrix));
  }

  update(work: Work | undefined): void {
    if (work?.table !== this.work?.table) this.clear();
    const { design, model, comparison, prediction } = this.steps;
    if (work && work !== this.work) this.ask(requestFor(work, this.matrix));
    this.work = work;
    if (!work || !this.request) return;

    design.ask();
    this.design = outcomeOf(design, true);
    const reply = this.design.current ? design.shown?.reply : undefined;
    if (reply && reply !== this.assembled) this.matrix = assemble(reply, this.request);
    this.assembled = reply ?? this.assembled;

    const matrix = reply && this.matrix;
    const { choices } = work;
    this.method = choices.method ?? (this.matrix && lacksRows(this.matrix) ? "lasso" : "ols");
    if (matrix) {
      const { sample, terms } = matrix;
      const typed = terms.map(({ column }) => choices.settings[column].typed);
      const log = choices.logResponse;
      const fit = { sample, ...this.fit };
      const typedIn = { ...fit, log, terms, typed };
      model.want({ view: "studio.model", state: fit, reportsProgress: true });
      comparison.want({ view: "studio.compare", state: { sample }, reportsProgress: true });
      prediction.want({ view: "studio.predict", state: typedIn });
      model.ask();
      if (model.current && this.wants("predict")) prediction.ask();
      if (model.current && (this.wants("comparison") || this.wants("paths"))) comparison.ask();
    }
    this.model = outcomeOf(model, !!matrix);
    const after = <Reply>(outcome: Outcome<Reply>): Outcome<Reply> =>
      this.model.problem && !outcome.current ? { ...this.model, shown: undefined } : outcome;
    this.comparison = after(outcomeOf(comparison, !!matrix));
    this.prediction = after(outcomeOf(prediction, !!matrix));
  }

  private ask(request: DesignRequest): void {
    if (request.key === this.request?.key) return;
    for (const step of Object.values(this.steps).toReversed()) step.abandon();
    // These may not be asked again for a while, and would keep the old matrix in memory.
    this.steps.comparison.release();
    this.steps.prediction.release();
    this.request = request;
    this.steps.design.want({
      view: "studio.design",
      state: { sample: request.sample, ...request.options },
    });
  }

  /** Nothing about another table may stay on show, even faded, nor stay in the worker. */
  private clear(): void {
    for (const step of Object.values(this.steps).toReversed()) {
      step.hostDisconnected();
      this.host.removeController(step);
    }
    this.steps = stepsFor(this.host);
    this.matrix = this.request = this.assembled = undefined;
  }
}

/** Least squares would pass through every row, and there are enough to cross-validate. */
const lacksRows = (matrix: Matrix): boolean => isWide(matrix) && matrix.n >= 5;
