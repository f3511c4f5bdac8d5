import type { SolversReply } from "../../data/replies/solvers.ts";
import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Flag, type Numeric } from "../state/attribute.ts";
import type { SolversResult } from "./result.ts";
import { SETTINGS, type SolversState } from "./state.ts";

/**
 * The explicit inverse, the pseudoinverse, `ols` and ridge on one problem, while an added feature
 * goes from independent to exactly twice the first. If the data's last feature is already that,
 * it is the one that the slider moves.
 *
 * @tag fitscope-solvers
 * @csspart matrix - The matrix XᵀX.
 * @csspart weights - The table of coefficients by solver.
 */
export class SolversWidget extends Widget<SolversState, SolversReply, SolversResult> {
  /** How far the twin is from twice the first feature: 1 is independent, and 0 exactly that. */
  @attribute() gap?: Numeric;
  /** With `false`, the data is solved as it is, with no twin. */
  @attribute() twin?: Flag;

  constructor() {
    super({
      view: "solvers",
      settings: SETTINGS,
      defaultExample: "five-features",
      heights: [520, 620],
      previewSuffices: true,
    });
  }

  protected async makeFigure(host: FigureHost<SolversState, SolversReply>) {
    return new (await import("./figure.ts")).SolversFigure(host);
  }
}
