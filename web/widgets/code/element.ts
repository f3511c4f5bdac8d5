import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import type { Problem } from "../../runtime/requests.ts";
import type { Status } from "../base/kind.ts";
import { ProgramFrame } from "../base/program-frame.ts";
import { problemNotice } from "../controls/notice.ts";
import { attribute, type Flag, type Numeric } from "../state/attribute.ts";
import styles from "./element.css";
import type { CodeFigure } from "./figure.ts";
import type { CodeResult } from "./result.ts";
import { codeIn } from "./source.ts";
import { type CodeState, SETTINGS } from "./state.ts";

/**
 * Python for the reader to run and change. It runs only when the reader asks, in a worker that can
 * reach neither storage nor the network. `result` is null until then.
 *
 * @tag fitscope-code
 * @csspart editor - The code editor.
 * @csspart output - What the code printed.
 * @csspart value - The value of its last expression.
 * @csspart hint - Each hint.
 * @csspart traceback - An error in the code.
 */
export class CodeWidget extends ProgramFrame<CodeState, CodeFigure> {
  static override styles = [ProgramFrame.styles, unsafeCSS(styles)];

  /** The Python, in place of what is inside the tag. The property follows the reader's edits. */
  @attribute() code?: string | null;
  /** The id of a figure, whose data the code sees, and on which its `predict` is drawn. */
  @attribute() for?: string | null;
  /** Cells with the same name here share their variables, from the top of the page down. */
  @attribute() namespace?: string | null;
  /** The name of its curve on the figure. By default it is "your predict". */
  @attribute() label?: string | null;
  /** How many seconds a run may take, not counting loading. By default 30. */
  @attribute() timeLimit?: Numeric;
  /** Offer an Embed panel, with the snippet for the current code. */
  @attribute() embed?: Flag;
  /** Keep the reader's edits through a reload and Back, until the tab closes. It is on by default. */
  @attribute() remember?: Flag;

  constructor() {
    super({ settings: SETTINGS, heights: [0, 0] });
  }

  /** The last run. */
  get result(): CodeResult | null {
    return this.figure?.cell.result ?? null;
  }

  /** `preview` until the reader first presses Run, `loading`, and then `live`. Or else `failed`. */
  get status(): Status {
    if (this.problem) return "failed";
    if (this.result) return "live";
    return this.busy ? "loading" : "preview";
  }

  get stale(): boolean {
    return this.busy || !!this.figure?.cell.change;
  }

  /** A later cell needs this one, wherever it is on the page. */
  wake(): Promise<void> {
    return this.fetchFigure();
  }

  protected get faded(): boolean {
    return false;
  }

  protected get busy(): boolean {
    return !!this.figure?.busy;
  }

  protected async loadFigure() {
    const { CodeFigure } = await import("./figure.ts");
    const fault = (): string | undefined => this.frameProblem?.message;
    return new CodeFigure({ ...this.drawingHost(), element: this, fault });
  }

  protected override willUpdate(): void {
    const { policy } = this;
    if (!this.isConnected || !(policy.near || policy.eager || this.matches(":focus-within")))
      return;
    this.fetchFigure();
    if (policy.mayDownload) this.figure?.fetchEditor();
  }

  protected override placeholder(): TemplateResult {
    return html`<pre class="listing">${this.code ?? codeIn(this)}</pre>`;
  }

  protected notice(): TemplateResult | typeof nothing {
    return this.problem ? problemNotice(this.problem) : (this.figure?.progress() ?? nothing);
  }

  private get problem(): Problem | undefined {
    return this.frameProblem ?? this.figure?.problem;
  }
}
