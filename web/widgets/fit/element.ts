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
  /** Hide the best line until the reader, who drags one of their own, reveals it. */
  @attribute() guess?: Flag;
  /** Show the slope's standard error and its 95% interval. */
  @attribute() uncertainty?: Flag;
  /** Hold every line to the origin. */
  @attribute() origin?: Flag;
  /** Lines to draw beside least squares: `least-absolute`, `huber` or both. */
  @attribute() robust?: string | null;
  /** The name of a column of weights, which are drawn as the points' areas. */
  @attribute() weights?: string | null;
  /** The name of a column whose values each get a colour, a shape and a line. */
  @attribute() group?: string | null;
  /** The ends of the x axis, such as `0, 100` or `0, auto`. */
  @attribute() xLimits?: string | (number | "auto")[] | null;
  /** The ends of the y axis. */
  @attribute() yLimits?: string | (number | "auto")[] | null;
  /** The title of the x axis. By default it is the column's name. */
  @attribute() xTitle?: string | null;
  /** The title of the y axis. */
  @attribute() yTitle?: string | null;
  /** Draw x on a log axis, and fit the line to its logarithm. */
  @attribute() logX?: Flag;
  /** The same for y. */
  @attribute() logY?: Flag;

  constructor() {
    super({
      view: "fit",
      settings: SETTINGS,
      defaultExample: "empty",
      heights: [580, 690],
      most: 1,
      beyondSmall: ["robust"],
    });
  }

  protected async makeFigure(host: FigureHost<FitState, FitReply>) {
    return new (await import("./figure.ts")).FitFigure(host);
  }
}
