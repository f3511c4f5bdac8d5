/** The element's `result`. */
import { orNull } from "../../data/missing.ts";
import { textsOf } from "../../data/notes.ts";
import type { DiagnosticsReply } from "../../data/replies/diagnostics.ts";

/** What to try when an assumption fails. `predictor` is the one to change, if any. */
export interface Remedy {
  code:
    | "add-powers"
    | "add-interactions"
    | "log-response"
    | "add-lag"
    | "robust-errors"
    | "robust-fit"
    | "check-influential"
    | "mend-curve";
  text: string;
  predictor: string | null;
}

export interface Check {
  assumption: "linearity" | "independence" | "normality" | "equal variance";
  test: string;
  statistic: number | null;
  p: number | null;
  verdict: "ok" | "violated" | "undefined";
  message: string;
  /** The predictor along which a violation shows, unless that is the fitted values. */
  predictor: string | null;
  remedy: Remedy | null;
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
  /** The row with the largest Cook's distance, or one of leverage 1, which has none. */
  influential: Point | null;
  /** Why anything above is null, and how many rows were left out. */
  notes: string[];
}

/** The measures of a row of the table, if there is such a row. */
export function pointAt({ rows }: DiagnosticsReply, row?: number | null): Point | null {
  if (row == null || rows?.fitted[row] === undefined) return null;
  const at = (name: Measure): number | null => orNull(rows[name][row]);
  return {
    row,
    fitted: at("fitted"),
    residual: at("residual"),
    studentized: at("studentized"),
    leverage: at("leverage"),
    cooks: at("cooks"),
  };
}

export function resultOf(reply: DiagnosticsReply, row?: number): DiagnosticsResult {
  const { n, r2 = null, adj_r2: adjR2 = null, rmse = null, mae = null, checks = [] } = reply;
  const selected = pointAt(reply, row);
  const influential = pointAt(reply, reply.influential?.row);
  return { n, r2, adjR2, rmse, mae, checks, selected, influential, notes: textsOf(reply.notes) };
}
