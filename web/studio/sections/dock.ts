/** What floats at the foot of the window: messages, work in progress, and the selected row. */

import { html, nothing, type TemplateResult } from "lit";
import { digits, whole } from "../../plot/format.ts";
import type { Task } from "../../runtime/requests.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import { button } from "../../widgets/controls/controls.ts";
import { progressNotice } from "../../widgets/controls/notice.ts";
import { firstClickOnly } from "../controls/clicks.ts";
import { toggling } from "../state/choices.ts";
import type { Notice, Notices } from "../state/notices.ts";
import { cellText, labelOf, responseOf } from "../state/work.ts";
import type { WorkContext } from "./section.ts";

interface DockProps {
  activity?: Task;
  notices: Notices;
  /** What `selectedRow` gives. */
  selected: unknown;
}

function message(notice: Notice, notices: Notices): unknown {
  const { message, isProblem, action } = notice;
  return html`<div class="notice ${isProblem ? "problem" : ""}" role=${isProblem ? "alert" : "status"}>
    <span>${message}</span>${action && button(...action)}${button("Close", () => notices.dismiss(notice))}
  </div>`;
}

function progress(activity?: Task): unknown {
  if (!activity) return nothing;
  return pageBackend.phase === "loading"
    ? progressNotice("Loading Python", pageBackend.loaded, activity.cancel)
    : progressNotice(activity.label, activity.progress, activity.cancel);
}

export function selectedRow({ work, change, selection, analysis, showRows }: WorkContext): unknown {
  const row = selection.selected;
  if (row === null) return nothing;
  const { choices } = work;
  const { rows, fitted } = analysis;
  const [label, response] = [labelOf(work), responseOf(work)];
  const isExcluded = choices.excluded.includes(row);
  const residual = fitted.current ? fitted.reply?.residuals[row] : undefined;
  const facts = [
    label && `row ${whole(row + 1)}`,
    `${response.name} ${cellText(response, row) || "missing"}`,
    Number.isFinite(residual) && `residual ${digits(residual)}`,
    isExcluded ? "excluded" : rows.reply?.status[row] && "left out",
  ];
  return html`<div class="notice" role="group" aria-label="Selected row" @click=${firstClickOnly}>
    <span><b>${label ? cellText(label, row) : `Row ${whole(row + 1)}`}</b> ${facts.filter(Boolean).join(" · ")}</span>
    ${button(isExcluded ? "Put back" : "Exclude", () => change(toggling(choices, row)))}
    ${button("Show row", () => showRows("all"))} ${button("Close", () => selection.select(null))}
  </div>`;
}

export const dock = ({ activity, notices, selected }: DockProps): TemplateResult =>
  html`<div class="dock">${progress(activity)} ${notices.all.map((notice) => message(notice, notices))} ${selected}</div>`;
