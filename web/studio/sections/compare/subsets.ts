/** The best subset of the model's columns at each size, beside the lasso. */
import { html, nothing, type TemplateResult } from "lit";
import type { SubsetsReply } from "../../../data/replies/studio/subsets.ts";
import { digits, whole } from "../../../plot/format.ts";
import { fingerprint } from "../../../runtime/held-arrays.ts";
import { notes, result, table } from "../../controls/layout.ts";
import { folded, listed } from "../../controls/long-lists.ts";
import { type Saved, saveFigure } from "../../figures/save.ts";
import { remodelled } from "../../state/choices.ts";
import type { ModelContext } from "../section.ts";
import { link } from "./link.ts";
import { type Ask, criterion, testingText } from "./scores.ts";
import { sizeChart } from "./size-chart.ts";

const FIND = "Find the best subsets";
const FEWEST_SHOWN = 8;
/** Up to here the searches take a moment, and are made unasked once they are in sight. */
const [QUICK_COLUMNS, QUICK_ROWS] = [20, 2000];

function lead({ names, sizes, chosen, by_bic, lasso }: SubsetsReply): string {
  if (chosen === null) {
    return "With so few rows for each column, BIC cannot be trusted to pick a size. Go by the held-out error.";
  }
  const kept = sizes[chosen].columns.map((at) => names[at]);
  const all = `${whole(names.length)} columns`;
  let choice = `BIC picks ${chosen} of the ${all}: ${listed(kept, 10)}.`;
  if (chosen === 0) choice = `BIC picks none of the ${all}.`;
  if (chosen === names.length) choice = "BIC keeps every column.";
  if (!by_bic || !lasso) return choice;
  let manner = "is not clearly better or worse than";
  if (by_bic.is_behind) manner = "predicts worse than";
  if (lasso.is_behind) manner = "predicts better than";
  return `${choice} On held-out rows, choosing by BIC ${manner} the lasso: RMSE ${digits(by_bic.rmse)} against ${digits(lasso.rmse)}.`;
}

function changes({ names, sizes }: SubsetsReply, size: number): string {
  const [before, after] = [sizes[size - 1].columns, sizes[size].columns];
  const only = (sign: string, these: number[], those: number[]): string[] =>
    these.filter((at) => !those.includes(at)).map((at) => `${sign}\u00a0${names[at]}`);
  return [...only("+", after, before), ...only("−", before, after)].join(" ");
}

function body(context: ModelContext, reply: SubsetsReply, current: boolean): TemplateResult {
  const { work, change, viewState } = context;
  const { sizes, chosen, names } = reply;
  const use = (size: number): void => {
    const terms = sizes[size].terms.map((at) => reply.terms[at]);
    const method = { ...work.choices.model.method, name: "ols" as const };
    if (current) change(remodelled(work.choices, { terms, method }));
  };
  const row = (size: number): TemplateResult => {
    const { columns, bic, rmse, lasso_rmse } = sizes[size];
    return html`<tr class=${size === chosen ? "chosen" : ""}>
      <th scope="row" title=${columns.map((at) => names[at]).join(", ")}>
        <span class="size"><strong>${size}</strong><span>${changes(reply, size)}</span></span>
      </th>
      <td>${criterion(bic)}</td><td>${digits(rmse)}</td><td>${digits(lasso_rmse)}</td>
      <td class="with-links">${link("Use", `Use the subset of ${size}`, () => use(size))}</td>
    </tr>`;
  };
  const most = Math.max(FEWEST_SHOWN, (chosen ?? 0) + 1);
  const [shown, more] = folded(viewState, "sizes", [...sizes.keys()].slice(1), most);
  const search = reply.is_exact
    ? "Each subset is the best of its size on all the rows."
    : "An exact search is out of reach here, so columns are added one at a time: forward selection.";
  const chart = sizeChart(reply);
  const saved = (): Saved => ({
    figure: document.querySelector(".size-chart") as HTMLElement,
    title: `Error by the size of the model, for ${context.design.response}`,
    model: context.design.model.formula,
    notes: `${search} ${testingText(reply.testing)}`,
  });
  return html`<p class="lead">${lead(reply)}</p>
    ${chart} ${chart === nothing ? nothing : saveFigure(context, "subsets", saved)}
    ${table("Subsets by size", ["Size, and what changes", "BIC", "RMSE", "Lasso’s RMSE", html`<span class="unseen">Make it the model</span>`], shown.map(row))}
    ${more}
    ${reply.splits_terms ? html`<p class="muted on-screen">“Use” takes a term whole, with all its categories or powers.</p>` : nothing}
    ${notes([
      `${search} For its RMSE the search is made again without the tested rows.`,
      "If you use a subset, its p-values will be too small, since these same rows chose it.",
    ])}`;
}

export function subsets(context: ModelContext, ask: Ask): unknown {
  const { design, viewState } = context;
  if (design.predictors.length < 2) return nothing;
  const heading = html`<h3>Which columns?</h3>`;
  const isQuick = design.names.length <= QUICK_COLUMNS && design.n <= QUICK_ROWS;
  // A long search is made for the model that it was asked of, and not again at every change.
  const asked = isQuick ? undefined : fingerprint(design.model);
  if (asked && viewState.filter(FIND) !== asked) {
    const search = (): void => viewState.setFilter(FIND, asked);
    return html`<div class="on-screen">${heading}<div class="row">${link(FIND, FIND, search)}<span class="muted">It can take minutes.</span></div></div>`;
  }
  const outcome = ask<SubsetsReply>("studio.subsets", {}, true);
  return html`${heading}<div class="subsets">${result(outcome, (reply) => body(context, reply, outcome.current))}</div>`;
}
