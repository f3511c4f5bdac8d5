import { nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import type { Problem } from "../../runtime/requests.ts";
import { type Numeric, numberIn } from "../base/attributes.ts";
import { Frame, type FrameKind, type Status } from "../base/frame.ts";
import { problemNotice } from "../controls/notice.ts";
import type { ExerciseFigure } from "./figure.ts";
import type { ExerciseResult } from "./result.ts";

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
export class ExerciseWidget extends Frame<ExerciseFigure> {
  readonly kind: FrameKind = {
    view: "practice",
    controls: ["exercises", "score", "statement", "reset", "plot", "solution", "drafts"],
    heights: [720, 1180],
  };

  /** The exercise's name. By default it is the first, `normal-equation`. */
  @property({ reflect: true }) exercise?: string | null;
  /** How many seconds a run may take, not counting loading. By default 10. */
  @property({ attribute: "time-limit" }) timeLimit?: Numeric;

  private problem?: Problem;
  private delivered: ExerciseResult | null = null;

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

  protected get busy(): boolean {
    return !!this.figure?.runner.busy;
  }

  protected async makeFigure() {
    return (await import("./figure.ts")).ExerciseFigure.create(this);
  }

  protected override willUpdate(): void {
    const { policy, figure } = this;
    if (!this.isConnected) return;
    if (policy.near || policy.eager) this.fetchFigure();
    try {
      this.checkFrame();
      const seconds = numberIn("time-limit", this.timeLimit, { min: 0.1, max: 600 });
      figure?.follow(this.exercise, seconds, policy.mayDownload && (policy.near || policy.eager));
      this.problem = this.figureProblem ?? figure?.runner.problem;
    } catch (error) {
      this.problem = { message: (error as Error).message };
    }
  }

  protected override updated(): void {
    const { result } = this;
    this.figure?.draw();
    this.reflectStatus();
    const fresh = result !== this.delivered;
    this.delivered = result;
    if (fresh && result) this.emit("fitscope-result", result);
  }

  protected notice(): TemplateResult | typeof nothing {
    return this.problem ? problemNotice(this.problem) : (this.figure?.runner.notice() ?? nothing);
  }
}
