/** The three methods by their error on held-out rows. */
import { html, type TemplateResult } from "lit";
import type { CompareReply } from "../../data/replies/studio/compare.ts";
import { DASH, digits, short, whole } from "../../plot/format.ts";
import { notes, result, section, table } from "../controls/layout.ts";
import { listed } from "../controls/long-lists.ts";
import type { Outcome } from "../state/outcome.ts";
import { TITLES } from "../state/work.ts";

function verdict({ methods, mean_rmse }: CompareReply): string {
  const [best, ...rest] = methods.toSorted((a, b) => a.rmse - b.rmse);
  if (best.rmse >= 0.995 * mean_rmse)
    return "No method predicts new rows better than the mean alone.";
  const close = rest.filter(({ rmse }) => rmse <= best.rmse + best.se + 1e-9 * mean_rmse);
  const names = listed(close.map(({ method }) => TITLES[method].toLowerCase()));
  if (close.length === rest.length)
    return "All three predict about equally well: they are within one standard error.";
  return close.length
    ? `${TITLES[best.method]} predicts best, though ${names} is within one standard error.`
    : `${TITLES[best.method]} predicts best, by more than one standard error.`;
}

export function comparison(outcome: Outcome<CompareReply>): TemplateResult {
  const body = result(outcome, (reply) => {
    const rows = reply.methods.map(
      ({ method, rmse, se, lam, kept }) =>
        html`<tr>
          <th scope="row" class="method ${method}">${TITLES[method]}</th>
          <td>${digits(rmse)}</td><td>${digits(se, 2)}</td><td>${short(lam, 4)}</td><td>${whole(kept)}</td>
        </tr>`,
    );
    const mean = html`<tr class="quiet">
      <th scope="row">The mean alone</th><td>${digits(reply.mean_rmse)}</td><td>${DASH}</td><td>${DASH}</td><td>0</td>
    </tr>`;
    return html`<p class="lead">${verdict(reply)}</p>
      ${table("Held-out error", ["Method", "RMSE", "± s.e.", "Best λ", "Terms"], [rows, mean])}
      ${notes([
        `The error in ${reply.response} on rows that a fit has not seen, by ${reply.folds}-fold cross-validation. Each λ is picked on the same folds, which flatters ridge and the lasso a little.`,
      ])}`;
  });
  return section("comparison", "Which method predicts best?", body);
}
