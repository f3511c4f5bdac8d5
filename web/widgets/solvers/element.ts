import { property } from "lit/decorators.js";
import type { SolversReply, Stop } from "../../data/replies/solvers.ts";
import type { Shown } from "../../runtime/requests.ts";
import { type Flag, flag, type Numeric, numberIn } from "../base/attributes.ts";
import { type Kind, Widget } from "../base/widget.ts";

export type Solver = "inverse" | "pseudoinverse" | "ols" | "ridge";

/** All three are null if the solver gave no answer. */
interface Answer {
  intercept: number | null;
  coef: number[] | null;
  rss: number | null;
}

export interface SolversResult extends Record<Solver, Answer> {
  /** The slider's stop that was solved, or null with no twin. */
  gap: number | null;
  names: string[];
  /** The numerical rank of X with its column of ones. */
  rank: number;
  /** The condition number of XᵀX, or null if it is infinite. */
  condition: number | null;
  notes: string[];
}

/** Up to this many rows × columns², every stop is solved at once. Beyond, each is when asked for. */
const QUICK_WORK = 500_000;

/**
 * The explicit inverse, the pseudoinverse, `ols` and ridge on one problem, while an added feature
 * goes from independent to exactly twice the first. If the data's last feature is already that,
 * it is the one that the slider moves.
 *
 * @tag fitscope-solvers
 * @csspart matrix - The matrix XᵀX.
 * @csspart weights - The table of weights by solver.
 */
export class SolversWidget extends Widget<SolversReply, SolversResult> {
  readonly kind: Kind = {
    view: "solvers",
    defaultExample: "five-features",
    controls: ["examples", "twin", "gap", "curves", "weights", "matrix", "why"],
    heights: [690, 1160],
    previewSuffices: true,
  };

  /** How far the twin is from twice the first feature: 1 is independent, and 0 exactly that. */
  @property() gap?: Numeric;
  /** With `false`, the data is solved as it is, with no twin. */
  @property() twin?: Flag;

  /** The slider's stop: the nearest to `gap`. */
  get stop(): number {
    const { gaps = [1], opening = 1 } = this.shown?.reply ?? {};
    const distances = gaps.map((gap) => Math.abs(gap - Number(this.gap ?? opening)));
    return Math.max(0, distances.indexOf(Math.min(...distances)));
  }

  protected override get position(): number {
    return this.stop;
  }

  protected options(): object {
    const gap = numberIn("gap", this.gap, { max: 1 });
    const { y = [], names = [] } = this.sample ?? {};
    const large = y.length * (names.length + 2) ** 2 > QUICK_WORK;
    return { twin: flag("twin", this.twin) && undefined, ...(large && { every: false, gap }) };
  }

  protected summarize({ reply }: Shown<SolversReply>): SolversResult {
    const { names, notes, pair, gaps, stops } = reply;
    const { rank, condition, solutions } = stops[this.stop] as Stop;
    const answers = Object.entries(solutions).map(([solver, { weights, rss }]) => [
      solver,
      { intercept: weights?.[0] ?? null, coef: weights?.slice(1) ?? null, rss },
    ]);
    const gap = pair.length ? gaps[this.stop] : null;
    return { gap, names, rank, condition, notes, ...Object.fromEntries(answers) };
  }

  protected async makeFigure() {
    return new (await import("./figure.ts")).SolversFigure(this);
  }
}
