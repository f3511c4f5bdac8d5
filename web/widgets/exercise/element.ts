import { nothing, type TemplateResult } from "lit";
import type { Problem } from "../../runtime/requests.ts";
import type { Status } from "../base/kind.ts";
import { ProgramFrame } from "../base/program-frame.ts";
import { problemNotice } from "../controls/notice.ts";
import { attribute, type Numeric } from "../state/attribute.ts";
import type { ExerciseFigure } from "./figure.ts";
import type { ExerciseResult } from "./result.ts";
import { type ExerciseState, SETTINGS } from "./state.ts";

/**
 * Write a solver in Python, and have it graded. The code runs only when the reader asks, in a
 * worker of its own. `result` is null until then.
 *
 * @tag fitscope-exercise
 * @csspart statement - The task.
 * @csspart editor - The code editor.
 * @csspart score - The best score so far.
 * @csspart cases - The list of cases.
 * @csspart details - The chosen case.
 * @csspart hint - Each hint.
 * @csspart traceback - An error in the reader's code.
 */
export class ExerciseWidget extends ProgramFrame<ExerciseState, ExerciseFigure> {
  /** The exercise's name. By default it is the first, `normal-equation`. */
  @attribute() exercise?: string | null;
  /** How many seconds a run may take, not counting loading. By default 10. */
  @attribute() timeLimit?: Numeric;

  private problem?: Problem;

  constructor() {
    super({ settings: SETTINGS, heights: [720, 1180] });
    this.store.watch((before) => {
      if (before.exercise !== this.state.exercise) this.reflect("exercise", this.state.exercise);
    });
  }

  /** The last run of the exercise on show. */
  get result(): ExerciseResult | null {
    return this.figure?.result ?? null;
  }

  /** `live` from the moment that Python is ready to run the reader's code. */
  get status(): Status {
    return this.problem ? "failed" : (this.figure?.runner.status ?? "preview");
  }

  get stale(): boolean {
    return this.busy;
  }

  protected get faded(): boolean {
    return this.busy;
  }

  protected get busy(): boolean {
    return !!this.figure?.runner.busy;
  }

  protected async loadFigure() {
    return (await import("./figure.ts")).ExerciseFigure.create(this.drawingHost());
  }

  protected override willUpdate(): void {
    const { policy, figure } = this;
    if (!this.isConnected) return;
    if (policy.near || policy.eager) this.fetchFigure();
    if (!this.frameProblem) figure?.follow(policy.mayDownload && (policy.near || policy.eager));
    this.problem = this.frameProblem ?? figure?.runner.problem;
  }

  protected notice(): TemplateResult | typeof nothing {
    return this.problem ? problemNotice(this.problem) : (this.figure?.runner.notice() ?? nothing);
  }
}
