import type { DescentReply } from "../../data/replies/descent.ts";
import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Flag, type Numeric } from "../state/attribute.ts";
import type { DescentResult } from "./result.ts";
import { type DescentState, SETTINGS } from "./state.ts";

/**
 * Gradient descent on the mean squared error, a step at a time.
 *
 * @tag fitscope-descent
 * @csspart limit - The largest stable rate, marked under the slider.
 * @csspart working - The step on show, with its numbers, and the final coefficients.
 */
export class DescentWidget extends Widget<DescentState, DescentReply, DescentResult> {
  /** The learning rate. By default it is a stable one for the data. */
  @attribute() rate?: Numeric;
  /** The length of the run, up to 10,000: by default 100 with one feature and 200 with more. */
  @attribute() steps?: Numeric;
  /** The step on show. A number past the end shows the last. */
  @attribute() step?: Numeric;
  /** Descend on standardized features. It is on by default, except for the example `line`. */
  @attribute() standardize?: Flag;
  /** Draw the loss of a raw and a standardized run too. It is on by default with several features. */
  @attribute() compare?: Flag;
  /** The intercept and coefficients to start from, with commas between, in the descent's coordinates. */
  @attribute((start?: number[]) => start?.join()) start?: string | null;
  /** The parameter that runs across the contours: 0 for the intercept, 1 for the first coefficient. */
  @attribute() across?: Numeric;
  /** The parameter that runs up the contours. */
  @attribute() up?: Numeric;

  constructor() {
    super({
      view: "descent",
      settings: SETTINGS,
      defaultExample: "line",
      heights: [630, 1120],
    });
  }

  protected async makeFigure(host: FigureHost<DescentState, DescentReply>) {
    return new (await import("./figure.ts")).DescentFigure(host);
  }
}
