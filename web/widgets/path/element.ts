import type { PathReply } from "../../data/replies/path.ts";
import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Flag, type Numeric } from "../state/attribute.ts";
import type { PathResult } from "./result.ts";
import { asGiven, type PathState, SETTINGS } from "./state.ts";

/**
 * Ridge and lasso side by side, on one slider.
 *
 * @tag fitscope-path
 * @csspart bars - The list of coefficients.
 * @csspart order - The features in their order of entry.
 */
export class PathWidget extends Widget<PathState, PathReply, PathResult> {
  /** The name of a column of weights, which multiply the squared residuals. */
  @attribute() weights?: string | null;
  /** The penalty, from 0. By default it is where cross-validation and some zeros agree. */
  @attribute() lambda?: Numeric;
  /** `false` penalizes the columns in their own units. It is on except for `sparse`. */
  @attribute() standardize?: Flag;
  /** The lasso's share of the penalty, from 0.01 to 1. Below 1 it is an elastic net. */
  @attribute() mix?: Numeric;
  /** Whose cross-validation `result.cv` gives: `lasso` (the default) or `ridge`. */
  @attribute() validate?: string | null;
  /** `fit` shows ridge at the lasso's R², and `lambda` at its λ. It is `fit` unless `lambda` is set. */
  @attribute() match?: string | null;
  /** `ridge` or `lasso` shows that method alone. By default it is `both`. */
  @attribute() method?: string | null;
  /** The picture on show: `paths` (the default), `bars`, `cv` or `stability`. */
  @attribute() plot?: string | null;
  /** What the paths are drawn against: `lambda` (the default), `norm` or `r2`. */
  @attribute() axis?: string | null;

  constructor() {
    super({
      view: "path",
      settings: SETTINGS,
      defaultExample: "sparse",
      heights: [590, 930],
      takesText: true,
      previewSuffices: true,
      reportsProgress: true,
    });
  }

  override get state(): PathState {
    return asGiven(super.state);
  }

  override set state(state: object) {
    super.state = state;
  }

  protected async makeFigure(host: FigureHost<PathState, PathReply>) {
    return new (await import("./figure.ts")).PathFigure(host);
  }
}
