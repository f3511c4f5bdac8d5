/** What a page may read of a cell's last run. */
import type { CellReport } from "../../data/replies/cells/run.ts";
import type { Interruption } from "../code-editor/interpreter.ts";

export interface CodeResult extends Pick<CellReport, "output" | "value" | "error" | "hints"> {
  /** The code that ran. */
  code: string;
  outcome: "finished" | "raised" | Interruption;
  /** What `predict` gave along the figure's x axis, if it is drawn. */
  curve: { x: Float64Array; y: Float64Array } | null;
  /** Why `predict` is not drawn, or not in full. */
  notes: { code: string; text: string }[];
}

const NO_PLOT = {
  code: "predict-no-plot",
  text: "`predict` is not drawn: this figure only lends its data. A curve needs a plot of y against one predictor.",
};

export function resultOf(
  code: string,
  report: CellReport | Interruption,
  isLinked: boolean,
): CodeResult {
  if (typeof report === "string") {
    const nothing = { output: "", value: null, error: null, hints: [], curve: null, notes: [] };
    return { code, outcome: report, ...nothing };
  }
  const { output, value, error, hints, definesPredict, prediction } = report;
  const lacksPlot = isLinked && definesPredict && !prediction && !error;
  const { curve, notes } = prediction ?? { curve: null, notes: lacksPlot ? [NO_PLOT] : [] };
  const outcome = error ? "raised" : "finished";
  return { code, outcome, output, value, error, hints, curve, notes };
}
