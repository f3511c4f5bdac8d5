/** Above the results: what the reading changed, and which rows the model uses or why there is no fit. */
import { html, nothing, type TemplateResult } from "lit";
import { textsOf } from "../../data/notes.ts";
import type { DesignReply } from "../../data/replies/studio/design.ts";
import { plural, whole } from "../../plot/format.ts";
import { button } from "../../widgets/controls/controls.ts";
import { notes, problem, result } from "../controls/layout.ts";
import { listed } from "../controls/long-lists.ts";
import { changes } from "../reading/summary.ts";
import { excluding } from "../state/choices.ts";
import { EXCLUDED, MISSING, USED, WEIGHTLESS } from "../state/description.ts";
import type { WorkContext } from "./section.ts";

function rowCount({ showRows }: WorkContext, { counts, gaps }: DesignReply): TemplateResult {
  const where = listed(gaps.map(([name, n]) => (gaps.length > 1 ? `${name} (${whole(n)})` : name)));
  const parts = [
    counts[MISSING] && `${plural(counts[MISSING], "row")} with a gap in ${where}`,
    counts[WEIGHTLESS] && `${plural(counts[WEIGHTLESS], "row")} of weight 0`,
    counts[EXCLUDED] && `${plural(counts[EXCLUDED], "row")} that you excluded`,
  ].filter(Boolean);
  if (!parts.length)
    return html`<p class="count">The model uses all ${plural(counts[USED], "row")}.</p>`;
  return html`<p class="count">
    The model uses ${plural(counts[USED], "row")}, and leaves out ${parts.join(", and ")}.
    ${button("List them", () => showRows("out"))}
  </p>`;
}

export function rowsInUse(context: WorkContext): TemplateResult {
  const { work, change, analysis, viewState, reveal } = context;
  const { rows, fit } = analysis;
  const body = result(rows, (reply) => {
    const { problem: message, culprits, design } = reply;
    if (!message) return [rowCount(context, reply), notes(textsOf(design?.notes ?? []))];
    const retry = culprits && (() => rows.current && change(excluding(work.choices, culprits)));
    const label = culprits?.length === 1 ? "Exclude that row" : "Exclude those rows";
    const isEmpty = !reply.counts[USED];
    return [isEmpty ? rowCount(context, reply) : nothing, problem({ message, retry }, label)];
  });
  // A failure of Python itself is the problem of both.
  const unfitted = analysis.design && !rows.problem && fit.problem;
  return html`<div id="in-use">${changes(work, viewState, reveal)} ${body} ${unfitted ? problem(unfitted) : nothing}</div>`;
}
