import type { PathReply } from "../../data/replies/path.ts";
import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Flag, type Numeric } from "../state/attribute.ts";
import type { PathResult } from "./result.ts";
import { type PathState, SETTINGS } from "./state.ts";

/**
 * Ridge and lasso side by side, on one λ.
 *
 * @tag fitscope-path
 * @csspart bars - The list of coefficients.
 */
export class PathWidget extends Widget<PathState, PathReply, PathResult> {
  /** The penalty, from 0. By default it is where cross-validation and some zeros agree. */
  @attribute() lambda?: Numeric;
  /** `false` penalizes the columns in their own units. It is on except for `sparse`. */
  @attribute() standardize?: Flag;
  /** The lasso's share of the penalty, from 0.01 to 1. Below 1 it is an elastic net. */
  @attribute() mix?: Numeric;
  /** The path to cross-validate: `lasso` (the default) or `ridge`. */
  @attribute() validate?: string | null;

  constructor() {
    super({
      view: "path",
      settings: SETTINGS,
      defaultExample: "sparse",
      heights: [750, 1180],
      previewSuffices: true,
      reportsProgress: true,
    });
  }

  protected async makeFigure(host: FigureHost<PathState, PathReply>) {
    return new (await import("./figure.ts")).PathFigure(host);
  }
}
