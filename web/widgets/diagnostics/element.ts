import type { DiagnosticsReply } from "../../data/replies/diagnostics.ts";
import type { Shown } from "../../runtime/requests.ts";
import { type Kind, Widget } from "../base/widget.ts";

export interface Check {
  assumption: "linearity" | "independence" | "normality" | "equal variance";
  test: string;
  statistic: number | null;
  p: number | null;
  verdict: "ok" | "violated" | "undefined";
  message: string;
}

type Measure = "fitted" | "residual" | "studentized" | "leverage" | "cooks";

export type Point = { row: number } & Record<Measure, number | null>;

export interface DiagnosticsResult {
  n: number;
  r2: number | null;
  adjR2: number | null;
  rmse: number | null;
  mae: number | null;
  /** Linearity, independence, normality and equal variance, each tested at the 5% level. */
  checks: Check[];
  /** The selected row. If it is left out of the fit, its measures are null. */
  selected: Point | null;
  /** The row with the largest Cook's distance. */
  influential: Point | null;
  /** Why anything above is null, and how many rows were left out. */
  notes: string[];
}

/** The measures of a row of the table, if there is such a row. */
export function pointAt({ rows }: DiagnosticsReply, row?: number | null): Point | null {
  if (row == null || rows?.fitted[row] === undefined) return null;
  const at = (name: Measure): number | null =>
    Number.isFinite(rows[name][row]) ? rows[name][row] : null;
  return {
    row,
    fitted: at("fitted"),
    residual: at("residual"),
    studentized: at("studentized"),
    leverage: at("leverage"),
    cooks: at("cooks"),
  };
}

/**
 * Is a least-squares fit any good? Four figures of merit, four linked residual plots, and a verdict
 * on each assumption. With one predictor the points can be edited.
 *
 * `selected` counts the rows of the table from 0, including any left out for a missing value.
 *
 * @tag fitscope-diagnostics
 * @csspart selection - The selected row's measures.
 * @csspart verdicts - The verdict on each assumption.
 */
export class DiagnosticsWidget extends Widget<DiagnosticsReply, DiagnosticsResult> {
  readonly kind: Kind = {
    view: "diagnostics",
    defaultExample: "well-specified",
    controls: [
      ...["examples", "undo", "remove", "clear", "axes", "influential"],
      ...["data", "readouts", "selection", "verdicts"],
    ],
    heights: [830, 1400],
  };

  protected override get position(): unknown {
    return this.selected;
  }

  protected options(): object {
    return {};
  }

  protected summarize({ reply }: Shown<DiagnosticsReply>): DiagnosticsResult {
    const { n, r2 = null, adj_r2: adjR2 = null, rmse = null, mae = null, checks = [] } = reply;
    const selected = pointAt(reply, this.selected);
    const influential = pointAt(reply, reply.influential?.row);
    return { n, r2, adjR2, rmse, mae, checks, selected, influential, notes: reply.notes };
  }

  protected async makeFigure() {
    return new (await import("./figure.ts")).DiagnosticsFigure(this);
  }
}
