import { property } from "lit/decorators.js";
import type { FitReply } from "../../data/replies/fit.ts";
import type { Shown } from "../../runtime/requests.ts";
import { type Flag, flag } from "../base/attributes.ts";
import { type Kind, Widget } from "../base/widget.ts";

export interface FitResult {
  n: number;
  slope: number | null;
  intercept: number | null;
  r2: number | null;
  rss: number | null;
  /** The RSS of the reader's own line, while that is on. */
  yourRss: number | null;
  /** Why anything above is null, and how many rows were left out. */
  notes: string[];
}

/**
 * Click to place points, and watch the least-squares line follow.
 *
 * @tag fitscope-fit
 * @csspart equation - The line's equation.
 */
export class FitWidget extends Widget<FitReply, FitResult> {
  readonly kind: Kind = {
    view: "fit",
    defaultExample: "empty",
    controls: [
      ...["examples", "noise", "undo", "remove", "clear", "axes", "equation", "readouts"],
      ...["residuals", "squares", "your-line", "bands", "working"],
    ],
    heights: [590, 780],
    most: 1,
  };

  /** Draw each residual as a stick. */
  @property() residuals?: Flag;
  /** Draw each residual as a square. */
  @property() squares?: Flag;
  /** Let the reader drag a line of their own. */
  @property({ attribute: "your-line" }) yourLine?: Flag;
  /** Draw the 95% confidence and prediction bands. */
  @property() bands?: Flag;

  protected options(): object {
    flag("residuals", this.residuals);
    flag("squares", this.squares);
    flag("your-line", this.yourLine);
    flag("bands", this.bands);
    return {};
  }

  protected summarize({ reply }: Shown<FitReply>): FitResult {
    const { n, slope = null, intercept = null, r2 = null, rss = null, notes } = reply;
    return { n, slope, intercept, r2, rss, yourRss: reply.your_rss ?? null, notes };
  }

  protected async makeFigure() {
    return new (await import("./figure.ts")).FitFigure(this);
  }
}
