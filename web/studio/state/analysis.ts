/** Keeps the results up with the work: its description → the design → the fit → all the rest. */
import type { ReactiveElement } from "lit";
import type { CompareReply } from "../../data/replies/studio/compare.ts";
import type { DesignReply } from "../../data/replies/studio/design.ts";
import type { FittedReply } from "../../data/replies/studio/fitted.ts";
import type { ModelReply } from "../../data/replies/studio/model.ts";
import type { PointsReply } from "../../data/replies/studio/points.ts";
import type { PredictReply } from "../../data/replies/studio/predict.ts";
import type { Backend } from "../../runtime/backend.ts";
import { fingerprint } from "../../runtime/held-arrays.ts";
import { RequestController, type Task } from "../../runtime/requests.ts";
import { type Description, type Design, describe, isLight, isWide } from "./description.ts";
import { NOT_ASKED, type Outcome, outcomeOf } from "./outcome.ts";
import type { Choices, Method, Work } from "./work.ts";

/** In the order in which they are asked. */
function stepsFor(host: ReactiveElement, backend: Backend) {
  const step = <Reply>() => new RequestController<Reply, object>(host, () => backend);
  return {
    design: step<DesignReply>(),
    response: step<PointsReply>(),
    feature: step<PointsReply>(),
    fit: step<ModelReply>(),
    fitted: step<FittedReply>(),
    prediction: step<PredictReply>(),
    comparison: step<CompareReply>(),
  };
}

/** The arguments by which a view finds the chosen fit. */
export interface ChosenFit {
  model: Description;
  method: Method;
  penalty: Choices["penalty"];
}

export class Analysis {
  /** Which rows are in use, and the design or why there is none. */
  rows: Outcome<DesignReply> = NOT_ASKED;
  /** The latest design. It is the work's own only while `rows.current`. */
  design?: Design;
  method: Method = "ols";
  chosen?: ChosenFit;
  fit: Outcome<ModelReply> = NOT_ASKED;
  fitted: Outcome<FittedReply> = NOT_ASKED;
  prediction: Outcome<PredictReply> = NOT_ASKED;
  comparison: Outcome<CompareReply> = NOT_ASKED;
  /** The number of the feature in the scatter plot. */
  plotted = 0;
  /** The values of that feature and of the response, which are all that figures draw of the data. */
  feature: Outcome<PointsReply> = NOT_ASKED;
  response: Outcome<PointsReply> = NOT_ASKED;

  private steps;
  private work?: Work;
  private model?: Description;

  /** `isInSight` says whether anything on the screen belongs to a section. */
  constructor(
    private readonly host: ReactiveElement,
    private readonly backend: Backend,
    private readonly isInSight: (section: string) => boolean,
  ) {
    this.steps = stepsFor(host, backend);
  }

  get activity(): Task | undefined {
    const steps = Object.values(this.steps).filter((step) => step.pending);
    if (!steps.length) return undefined;
    const { comparison, fit } = this.steps;
    const validating = steps[0] === comparison || (steps[0] === fit && this.method !== "ols");
    const cancel = (): void => {
      // The last first, so that stopping the one at work does not start the next.
      for (const step of steps.toReversed()) step.cancel();
    };
    const label = validating ? "Cross-validating" : "Fitting";
    return { label, progress: steps[0].progress, cancel };
  }

  /** With one feature, the diagnostics draw it as well as the response. */
  get drawnInDiagnostics(): Outcome<PointsReply>[] {
    return this.design?.names.length === 1 ? [this.feature, this.response] : [this.response];
  }

  /** On a large table, a section is computed only while it is in sight. */
  wants(section: string): boolean {
    return this.isInSight(section) || (!!this.design && isLight(this.design));
  }

  update(work: Work | undefined): void {
    if (work?.table !== this.work?.table) this.clear();
    if (work && work !== this.work) this.describe(work);
    this.work = work;
    if (!work) return;

    this.updateDesign();
    const { choices } = work;
    this.method = choices.method ?? (this.design && lacksRows(this.design) ? "lasso" : "ols");
    this.plotted = this.plottedFeature(choices);
    const design = this.rows.current ? this.design : undefined;
    if (design) {
      this.askForPoints(design);
      this.askForFit(design, choices);
    }
    this.collect(!!design);
  }

  /** Work on a model that has gone is given up. Choices that leave it the same change nothing. */
  private describe(work: Work): void {
    const model = describe(work);
    if (this.model && fingerprint(model) === fingerprint(this.model)) return;
    for (const step of Object.values(this.steps).toReversed()) step.abandon();
    this.model = model;
    this.steps.design.want({ view: "studio.design", state: { model } });
  }

  private updateDesign(): void {
    const { model } = this;
    this.steps.design.ask();
    this.rows = outcomeOf(this.steps.design, true);
    if (!model || !this.rows.current || model === this.design?.model) return;
    const summary = this.rows.reply?.design;
    this.design = summary && { ...summary, model };
  }

  /** The one that was chosen, or else the one most correlated with the response. */
  private plottedFeature({ plotted }: Choices): number {
    const fit = this.steps.fit.shown?.reply;
    const wishes = [plotted, fit?.names[fit.closest]];
    const places = wishes.map((name) => this.design?.names.indexOf(name ?? "") ?? -1);
    return places.find((place) => place >= 0) ?? 0;
  }

  private askForPoints({ model, names }: Design): void {
    const { response, feature } = this.steps;
    response.want({ view: "studio.points", state: { model, columns: [names.length] } });
    feature.want({ view: "studio.points", state: { model, columns: [this.plotted] } });
    const [scatter, diagnostics] = [this.wants("scatter"), this.wants("diagnostics")];
    if (scatter || diagnostics) response.ask();
    if (scatter || (diagnostics && names.length === 1)) feature.ask();
  }

  private askForFit({ model, terms }: Design, choices: Choices): void {
    const { fit, fitted, prediction, comparison } = this.steps;
    const { method } = this;
    const chosen = { model, method, penalty: method === "ols" ? 0 : choices.penalty };
    const typed = terms.map(({ column }) => choices.settings[column].typed);
    this.chosen = chosen;
    fit.want({ view: "studio.model", state: chosen, reportsProgress: true });
    fitted.want({ view: "studio.fitted", state: chosen });
    prediction.want({ view: "studio.predict", state: { ...chosen, typed } });
    comparison.want({ view: "studio.compare", state: { model }, reportsProgress: true });
    fit.ask();
    if (!fit.current) return;
    if (this.wants("rows")) fitted.ask();
    if (this.wants("predict")) prediction.ask();
    if (this.wants("comparison") || this.wants("paths")) comparison.ask();
  }

  private collect(upToDate: boolean): void {
    const { steps } = this;
    this.response = outcomeOf(steps.response, upToDate);
    this.feature = outcomeOf(steps.feature, upToDate);
    this.fit = outcomeOf(steps.fit, upToDate);
    const { problem } = this.fit;
    const afterFit = <Reply>(step: RequestController<Reply, object>): Outcome<Reply> => {
      const outcome = outcomeOf(step, upToDate);
      return problem && !outcome.current ? { current: false, problem } : outcome;
    };
    this.fitted = afterFit(steps.fitted);
    this.prediction = afterFit(steps.prediction);
    this.comparison = afterFit(steps.comparison);
  }

  /** Nothing about another table may stay on show, even faded, nor stay in the worker. */
  private clear(): void {
    for (const step of Object.values(this.steps).toReversed()) {
      step.hostDisconnected();
      this.host.removeController(step);
    }
    this.steps = stepsFor(this.host, this.backend);
    this.model = this.design = this.chosen = undefined;
  }
}

/** Least squares would pass through every row, and there are enough to cross-validate. */
const lacksRows = (design: Design): boolean => isWide(design) && design.n >= 5;
