import type { PlaneReply } from "../../data/replies/plane.ts";
import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Flag, type Numeric } from "../state/attribute.ts";
import type { PlaneResult } from "./result.ts";
import { type PlaneState, SETTINGS } from "./state.ts";

/**
 * Two predictors as points and a plane that the reader turns. Correlation makes the plane wobble
 * from sample to sample, and ridge steadies it.
 *
 * @tag fitscope-plane
 */
export class PlaneWidget extends Widget<PlaneState, PlaneReply, PlaneResult> {
  /** Between the predictors of made-up data, from −0.999 to 0.999. Other data keeps its own. */
  @attribute() correlation?: Numeric;
  /** Ridge's penalty, on standardized columns. By default it is 0, which is least squares. */
  @attribute() lambda?: Numeric;
  /** Which sample of made-up data is on show, from 1 to 20. */
  @attribute() sample?: Numeric;
  /** Degrees round the upright axis. At 0 the first predictor runs from left to right. */
  @attribute() turn?: Numeric;
  /** Degrees above the floor, from 0 to 90, which looks straight down. */
  @attribute() tilt?: Numeric;
  /** Draw each residual as a stick. It is on by default. */
  @attribute() residuals?: Flag;
  /** Outline the planes of the other samples. It is on by default. */
  @attribute() others?: Flag;

  constructor() {
    super({
      view: "plane",
      settings: SETTINGS,
      defaultExample: "two-features",
      heights: [630, 740],
      most: 2,
    });
  }

  protected async makeFigure(host: FigureHost<PlaneState, PlaneReply>) {
    return new (await import("./figure.ts")).PlaneFigure(host);
  }
}
