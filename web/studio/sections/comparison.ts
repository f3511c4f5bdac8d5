/** The three methods by their error on held-out rows. */
import { html, type TemplateResult } from "lit";
import type { CompareReply } from "../../data/replies/studio/compare.ts";
import { DASH, digits, short, whole } from "../../plot/format.ts";
import { notes, result, table } from "../controls/layout.ts";
import { listed } from "../controls/long-lists.ts";
import { TITLES } from "../state/model.ts";
import type { Bench, Section } from "./section.ts";

const NAMES = { ols: "least squares", ridge: "ridge", lasso: "the lasso" };

function verdict({ methods, best, beats_mean }: CompareReply): string {
  if (!beats_mean) return "No method predicts new rows clearly better than the mean alone.";
  const others = methods.filter(({ method }) => method !== best);
  const named = (behind: boolean): string =>
    listed(
      others.filter(({ is_behind }) => is_behind === behind).map(({ method }) => NAMES[method]),
    );
  const [beaten, level] = [named(true), named(false)];
  if (!beaten) return "The predictors help, but no method is clearly the best.";
  return level
    ? `${TITLES[best]} predicts better than ${beaten}, but not clearly better than ${level}.`
    : `${TITLES[best]} predicts best, by more than the luck of the folds.`;
}

const ratioText = (interval: number[]): string =>
  interval.map((end) => (end < 10 ? end.toFixed(2) : short(end, 2))).join("–");

function render({ analysis }: Bench): TemplateResult {
  const manner = { label: "Cross-validating", reportsProgress: true, ofDesign: true };
  const outcome = analysis.ask<CompareReply>("comparison", "studio.compare", {}, manner);
  return result(outcome, (reply) => {
    const rows = reply.methods.map(
      ({ method, rmse, se, ratio, lam, kept }) =>
        html`<tr>
          <th scope="row" class="method ${method}">${TITLES[method]}</th>
          <td>${digits(rmse)}</td><td>${digits(se, 2)}</td>
          <td>${method === reply.best ? DASH : ratioText(ratio)}</td><td>${short(lam, 4)}</td><td>${whole(kept)}</td>
        </tr>`,
    );
    const mean = html`<tr class="quiet">
      <th scope="row">The mean alone</th><td>${digits(reply.mean_rmse)}</td><td>${DASH}</td>
      <td>${ratioText(reply.mean_ratio)}</td><td>${DASH}</td><td>0</td>
    </tr>`;
    return html`<p class="lead">${verdict(reply)}</p>
      ${table("Held-out error", ["Method", "RMSE", "± s.e.", "× best", "Best λ", "Terms"], [rows, mean])}
      ${notes([
        `The error in ${reply.response} on rows that a fit has not seen, by ${reply.folds}-fold cross-validation. Each fold is scored at a λ that was chosen without it.`,
        "“× best” is a 95% interval for the error as a multiple of the best method’s, fold by fold. One that includes 1 shows no clear difference.",
      ])}`;
  });
}

export const comparison: Section = {
  id: "comparison",
  title: "Which method predicts best?",
  label: "Compare",
  applies: ({ model }) => model.intercept && !model.weights,
  render,
};
