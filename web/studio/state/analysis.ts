/** Keeps the results up with the work: its description → the design → the fit → all the rest. */
import type { ReactiveElement } from "lit";
import type { DesignReply } from "../../data/replies/studio/design.ts";
import type { FittedReply } from "../../data/replies/studio/fitted.ts";
import type { GrowingPath, ModelReply } from "../../data/replies/studio/model.ts";
import type { Backend } from "../../runtime/backend.ts";
import { fingerprint } from "../../runtime/held-arrays.ts";
import { RequestController, type Task } from "../../runtime/requests.ts";
import { type Description, type Design, describe, isLight, isWide } from "./description.ts";
import { type FullModel, isPenalized, type Method } from "./model.ts";
import { NOT_ASKED, type Outcome, outcomeOf } from "./outcome.ts";
import { areAlike, type FileTable, type Work } from "./work.ts";

/** The arguments by which a view finds the chosen fit. */
export interface ChosenFit {
  model: Description;
  method: Method;
}

/** How a section's question is put. */
interface AskOptions {
  /** What the progress bar calls it. */
  label?: string;
  reportsProgress?: boolean;
  /** The view takes no `method`, so another one leaves its answer standing. */
  ofDesign?: boolean;
  /** It is slow enough to hold up the next answer, so it waits to be in sight on any table. */
  isCostly?: boolean;
}

interface Step<Reply> {
  requests: RequestController<Reply, object>;
  label: string;
}

export class Analysis {
  /** Which rows are in use, and the design or why there is none. */
  rows: Outcome<DesignReply> = NOT_ASKED;
  /** The latest design. It is the work's own only while `rows.current`. */
  design?: Design;
  /** The table that `design` was made from, which for a moment after an edit is the old one. */
  table?: FileTable;
  /** The work's model, with its method settled. */
  model?: FullModel;
  chosen?: ChosenFit;
  fit: Outcome<ModelReply> = NOT_ASKED;
  fitted: Outcome<FittedReply> = NOT_ASKED;
  /** On a large table, the lasso's path so far, while the fit is awaited. */
  growing?: GrowingPath;

  /** In the order in which they were first asked. */
  private readonly steps = new Map<string, Step<unknown>>();
  private work?: Work;
  private description?: Description;

  /** `isInSight` says whether anything on the screen belongs to a section. */
  constructor(
    private readonly host: ReactiveElement,
    private readonly backend: Backend,
    private readonly isInSight: (section: string) => boolean,
  ) {}

  get activity(): Task | undefined {
    const steps = [...this.steps.values()].filter(({ requests }) => requests.pending);
    if (!steps.length) return undefined;
    const cancel = (): void => {
      // The last first, so that stopping the one at work does not start the next.
      for (const { requests } of steps.toReversed()) requests.cancel();
    };
    return { label: steps[0].label, progress: steps[0].requests.progress, cancel };
  }

  /** On a large table, a section is computed only while it is in sight. */
  wants(section: string): boolean {
    return this.isInSight(section) || (!!this.design && isLight(this.design));
  }

  update(work: Work | undefined): void {
    if (!areAlike(work?.table, this.work?.table)) this.clear();
    if (work && work !== this.work) this.describe(work);
    this.work = work;
    if (!work) return;
    this.updateDesign();
    if (this.rows.current) this.table = work.table;
    this.updateFit(work);
    this.fitted = this.ask("rows", "studio.fitted");
  }

  /** A section's own result. The view gets the chosen fit and `options`, once that fit is known. */
  ask<Reply>(section: string, view: string, options = {}, how: AskOptions = {}): Outcome<Reply> {
    const { label, reportsProgress, ofDesign, isCostly } = how;
    const requests = this.step<Reply>(`${section} ${view}`, label);
    const { chosen, fit, isUpToDate } = this;
    if (isUpToDate && chosen) {
      const state = { ...(ofDesign ? { model: chosen.model } : chosen), ...options };
      requests.want({ view, state, reportsProgress });
      const isWanted = isCostly ? this.isInSight(section) : this.wants(section);
      if (fit.current && isWanted) requests.ask();
    }
    const outcome = outcomeOf(requests, isUpToDate);
    return fit.problem && !outcome.current ? { current: false, problem: fit.problem } : outcome;
  }

  private get isUpToDate(): boolean {
    return this.rows.current && !!this.design;
  }

  private step<Reply>(name: string, label = "Fitting"): RequestController<Reply, object> {
    const known = this.steps.get(name)?.requests;
    const requests = known ?? new RequestController<unknown, object>(this.host, () => this.backend);
    this.steps.set(name, { requests, label });
    return requests as RequestController<Reply, object>;
  }

  /** Work on a model that has gone is given up. Choices that leave it the same change nothing. */
  private describe({ table, choices }: Work): void {
    const model = describe(table, choices.model, choices.excluded);
    if (this.description && fingerprint(model) === fingerprint(this.description)) return;
    for (const { requests } of [...this.steps.values()].toReversed()) requests.abandon();
    this.description = model;
    this.step("design").want({ view: "studio.design", state: { model } });
  }

  private updateDesign(): void {
    const requests = this.step<DesignReply>("design");
    const model = this.description;
    requests.ask();
    this.rows = outcomeOf(requests, true);
    if (!model || !this.rows.current || model === this.design?.model) return;
    const summary = this.rows.reply?.design;
    this.design = summary && { ...summary, model };
  }

  private updateFit({ choices: { model } }: Work): void {
    const { design, isUpToDate } = this;
    const name = model.method.name ?? (design && lacksRows(design) ? "lasso" : "ols");
    const method = { ...model.method, name };
    this.model = { ...model, method };
    const requests = this.step<ModelReply>(
      "fit",
      isPenalized(name) ? "Cross-validating" : "Fitting",
    );
    if (design && isUpToDate) {
      this.chosen = { model: design.model, method };
      requests.want({ view: "studio.model", state: this.chosen, reportsProgress: true });
      requests.ask();
    }
    this.fit = outcomeOf(requests, isUpToDate);
    this.growing = requests.partial?.reply as GrowingPath | undefined;
  }

  /** Nothing about another table may stay on show, even faded, nor stay in the worker. */
  private clear(): void {
    for (const { requests } of [...this.steps.values()].toReversed()) {
      requests.hostDisconnected();
      this.host.removeController(requests);
    }
    this.steps.clear();
    this.description = this.table = this.design = this.model = this.chosen = undefined;
    this.growing = undefined;
    this.rows = this.fit = this.fitted = NOT_ASKED;
  }
}

/** Least squares would pass through every row, and there are enough to cross-validate. */
const lacksRows = (design: Design): boolean => design.intercept && isWide(design) && design.n >= 5;
