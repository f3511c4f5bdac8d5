import type { FitReply } from "../../data/replies/fit.ts";
import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Flag } from "../state/attribute.ts";
import type { FitResult } from "./result.ts";
import { type FitState, SETTINGS } from "./state.ts";

/**
 * Click to place points, and watch the least-squares line follow.
 *
 * @tag fitscope-fit
 * @csspart equation - The line's equation.
 */
export class FitWidget extends Widget<FitState, FitReply, FitResult> {
  /** Draw each residual as a stick. */
  @attribute() residuals?: Flag;
  /** Draw each residual as a square. */
  @attribute() squares?: Flag;
  /** Let the reader drag a line of their own. */
  @attribute() yourLine?: Flag;
  /** Draw the 95% confidence and prediction bands. */
  @attribute() bands?: Flag;

  constructor() {
    super({
      view: "fit",
      settings: SETTINGS,
      defaultExample: "empty",
      heights: [590, 780],
      most: 1,
    });
  }

  protected async makeFigure(host: FigureHost<FitState, FitReply>) {
    return new (await import("./figure.ts")).FitFigure(host);
  }
}
