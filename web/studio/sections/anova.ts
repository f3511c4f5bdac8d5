/** A test of each term as a whole: the type II analysis of variance. */
import { html, type TemplateResult } from "lit";
import { textsOf } from "../../data/notes.ts";
import type { AnovaReply, TermTest } from "../../data/replies/studio/anova.ts";
import { digits, whole } from "../../plot/format.ts";
import { notes, result, table } from "../controls/layout.ts";
import { folded } from "../controls/long-lists.ts";
import { isWide } from "../state/description.ts";
import { pText, termName } from "./coefficients.ts";
import type { ModelContext, Section } from "./section.ts";

const MOST_TERMS = 24;

/** Beside 5,379,803, a sum written as 4.2646e7 would look the smaller. */
const sumText = (sum: number | null): string =>
  sum !== null && sum >= 1e7 && sum < 1e12 ? whole(sum) : digits(sum, 5);

const row = ({ name, sum_sq, df, f, p }: TermTest): TemplateResult =>
  html`<tr class=${p !== null && p < 0.05 ? "clear" : "quiet"}>
    <th scope="row">${termName(name)}</th>
    <td>${sumText(sum_sq)}</td><td>${whole(df)}</td><td>${digits(f)}</td><td>${pText(p)}</td>
  </tr>`;

function render({ analysis, viewState }: ModelContext): TemplateResult {
  return result(analysis.ask<AnovaReply>("anova", "studio.anova"), (reply) => {
    const [shown, more] = folded(viewState, "tests", reply.terms, MOST_TERMS);
    const residuals = html`<tr>
      <th scope="row">Residuals</th>
      <td>${sumText(reply.rss)}</td><td>${whole(reply.df_residual)}</td><td></td><td></td>
    </tr>`;
    const robust = reply.is_robust ? " F and p are robust (HC3)." : "";
    return html`${table("Analysis of variance", ["Term", "Sum of squares", "df", "F", "p"], [shown.map(row), residuals])}
      ${more}
      ${notes([
        `Type II: each term is tested as a whole, after all the others but its own interactions.${robust}`,
        ...textsOf(reply.notes),
      ])}`;
  });
}

export const anova: Section = {
  id: "anova",
  title: "Analysis of variance",
  label: "ANOVA",
  applies: ({ model, design }) => model.method.name === "ols" && !isWide(design),
  render,
};
