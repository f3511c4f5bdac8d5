/** What floats at the foot of the window: a message, work in progress, and the selected row. */
import { html, nothing, type TemplateResult } from "lit";
import { digits, whole } from "../../plot/format.ts";
import { python } from "../../runtime/client.ts";
import { button } from "../../widgets/controls/controls.ts";
import { progressNotice } from "../../widgets/controls/notice.ts";
import { MISSING } from "../replies.ts";
import { toggling } from "../state/choices.ts";
import { cellText, labelOf, type Work } from "../state/work.ts";
import type { Notice, Studio } from "../studio.ts";
import { listRows } from "./rows.ts";

const message = (studio: Studio, { message, isProblem, action }: Notice): TemplateResult =>
  html`<div class="notice ${isProblem ? "problem" : ""}" role=${isProblem ? "alert" : "status"}>
    <span>${message}</span>${action && button(...action)}${button("Close", () => studio.tell())}
  </div>`;

function progress({ intake, exports, analysis }: Studio): unknown {
  const activity = intake.task.activity ?? exports.task.activity ?? analysis.activity;
  if (!activity) return nothing;
  return python.phase === "loading"
    ? progressNotice("Loading Python", python.loaded, activity.cancel)
    : progressNotice(activity.label, activity.progress, activity.cancel);
}

function selection(studio: Studio, work: Work, row: number): TemplateResult {
  const { choices, table } = work;
  const { model, design } = studio.analysis;
  const [label, response] = [labelOf(work), table.columns[choices.response]];
  const isExcluded = choices.excluded.includes(row);
  const residual = model.current ? model.shown?.reply.residuals[row] : undefined;
  const facts = [
    label && `row ${whole(row + 1)}`,
    `${response.name} ${cellText(response, row) || "missing"}`,
    Number.isFinite(residual) && `residual ${digits(residual)}`,
    isExcluded ? "excluded" : design.shown?.reply.status[row] === MISSING && "left out",
  ];
  return html`<div class="notice" role="group" aria-label="Selected row">
    <span><b>${label ? cellText(label, row) : `Row ${whole(row + 1)}`}</b> ${facts.filter(Boolean).join(" · ")}</span>
    ${button(isExcluded ? "Put back" : "Exclude", () => studio.change(toggling(choices, row)))}
    ${button("Show row", () => listRows(studio, "all"))} ${button("Close", () => studio.select(null))}
  </div>`;
}

export function dock(studio: Studio): TemplateResult {
  const { notice, work, selected } = studio;
  return html`<div class="dock">
    ${progress(studio)} ${notice && message(studio, notice)}
    ${work && selected !== null ? selection(studio, work, selected) : nothing}
  </div>`;
}
