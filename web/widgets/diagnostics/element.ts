import type { DiagnosticsReply } from "../../data/replies/diagnostics.ts";
import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import type { DiagnosticsResult } from "./result.ts";
import { type DiagnosticsState, SETTINGS } from "./state.ts";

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
export class DiagnosticsWidget extends Widget<
  DiagnosticsState,
  DiagnosticsReply,
  DiagnosticsResult
> {
  constructor() {
    super({
      view: "diagnostics",
      settings: SETTINGS,
      defaultExample: "well-specified",
      heights: [640, 1180],
      namesRows: true,
    });
  }

  protected async makeFigure(host: FigureHost<DiagnosticsState, DiagnosticsReply>) {
    return new (await import("./figure.ts")).DiagnosticsFigure(host);
  }
}
