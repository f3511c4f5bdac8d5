import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Flag, type Numeric } from "../state/attribute.ts";
import type { PolyReply } from "./reply.ts";
import type { PolyResult } from "./result.ts";
import { type PolyState, SETTINGS } from "./state.ts";

/**
 * A polynomial through editable points: underfitting, overfitting, and a penalty as the cure.
 *
 * @tag fitscope-poly
 * @csspart equation - The polynomial, written out.
 */
export class PolyWidget extends Widget<PolyState, PolyReply, PolyResult> {
  /** From 0 to 15. By default it is 3. */
  @attribute() degree?: Numeric;
  /** `none` (the default), `ridge` or `lasso`, on the standardized powers of a centred x. */
  @attribute() penalty?: string | null;
  /** The penalty's strength, from 0. By default it is mild. */
  @attribute() lambda?: Numeric;
  /** Draw the fits to 20 other samples, with the same x and fresh noise. */
  @attribute() resample?: Flag;
  /** Which 20 samples: a whole number, by default 0. */
  @attribute() seed?: Numeric;

  constructor() {
    super({
      view: "poly",
      settings: SETTINGS,
      defaultExample: "sine",
      heights: [660, 1240],
      most: 1,
    });
  }

  protected async makeFigure(host: FigureHost<PolyState, PolyReply>) {
    return new (await import("./figure.ts")).PolyFigure(host);
  }
}
