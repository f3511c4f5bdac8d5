/** Least squares, ridge and the lasso, each on the model's terms. */
import { html, type TemplateResult } from "lit";
import type { CompareReply, Score } from "../../../data/replies/studio/compare.ts";
import { DASH, digits, short, whole } from "../../../plot/format.ts";
import { notes, result, table } from "../../controls/layout.ts";
import { TITLES } from "../../state/model.ts";
import type { ModelContext } from "../section.ts";
import { type Ask, ratioNote, SCORE_HEADINGS, scoreCells, testingText, verdict } from "./scores.ts";

const NAMES = { ols: "least squares", ridge: "ridge", lasso: "the lasso" };

function lead({ methods, best, beats_mean }: CompareReply): string {
  if (!beats_mean) return "No method predicts new rows clearly better than the mean alone.";
  const others = methods
    .filter(({ method }) => method !== best)
    .map((each): [string, Score] => [NAMES[each.method], each]);
  return verdict(TITLES[best], others, "The predictors help, but no method is clearly the best.");
}

/** With one column or no intercept, ridge and the lasso do not apply. */
function alone({ methods: [ols], mean, beats_mean, testing }: CompareReply): TemplateResult {
  const manner = beats_mean ? "predicts new rows" : "does not predict new rows clearly";
  return html`<p class="lead">Least squares ${manner} better than the mean alone.</p>
    ${table(
      "Held-out error",
      ["Method", ...SCORE_HEADINGS],
      [
        html`<tr><th scope="row" class="method ols">${TITLES.ols}</th>${scoreCells(ols, true)}</tr>`,
        html`<tr class="quiet"><th scope="row">The mean alone</th>${scoreCells(mean, false)}</tr>`,
      ],
    )}
    ${notes([testingText(testing), ratioNote(testing)])}`;
}

function body(reply: CompareReply): TemplateResult {
  const rows = reply.methods.map(
    (each) =>
      html`<tr>
        <th scope="row" class="method ${each.method}">${TITLES[each.method]}</th>
        ${scoreCells(each, each.method === reply.best)}
        <td>${digits(each.se, 2)}</td><td>${short(each.lam, 4)}</td><td>${whole(each.kept)}</td>
      </tr>`,
  );
  const mean = html`<tr class="quiet">
    <th scope="row">The mean alone</th>
    ${scoreCells(reply.mean, false)}
    <td>${digits(reply.mean.se, 2)}</td><td>${DASH}</td><td>0</td>
  </tr>`;
  const headings = ["Method", ...SCORE_HEADINGS, "s.e.\u00a0of RMSE", "Best λ", "Terms"];
  return html`<p class="lead">${lead(reply)}</p>
    ${table("Held-out error", headings, [rows, mean])}
    ${notes([`${testingText(reply.testing)} No row is scored at a λ that it helped to choose.`, ratioNote(reply.testing)])}`;
}

export function methods({ design }: ModelContext, ask: Ask): TemplateResult {
  const hasRivals = design.intercept && design.names.length > 1;
  const outcome = ask<CompareReply>("studio.compare");
  return html`<h3>${hasRivals ? "Which method predicts best?" : "How well does it predict?"}</h3>
    ${result(outcome, (reply) => (reply.methods.length > 1 ? body(reply) : alone(reply)))}`;
}
