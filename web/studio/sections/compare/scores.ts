/** What the tables of the comparison share: the cells of a score, and the words for it. */
import { html, type TemplateResult } from "lit";
import type { Score, Testing } from "../../../data/replies/studio/compare.ts";
import { DASH, digits, short, whole } from "../../../plot/format.ts";
import { listed } from "../../controls/long-lists.ts";
import type { Outcome } from "../../state/outcome.ts";

/** Asks a view about the model, with the user's choice of held-out rows. */
export type Ask = <Reply>(view: string, options?: object, isCostly?: boolean) => Outcome<Reply>;

export const SCORE_HEADINGS = ["RMSE", "× best", "MSE"];

/** Folds count alike, so where one holds most of the error the interval can miss the overall ratio. */
export function ratioNote({ folds }: Testing): string {
  const error = folds > 1 ? "a typical fold’s RMSE" : "the RMSE";
  return `“× best” is a 95% interval for ${error} as a multiple of the best one’s on the same rows. If it includes 1, the difference is not clear.`;
}

const ratioText = (interval: number[]): string =>
  interval.map((end) => (end < 10 ? end.toFixed(2) : short(end, 2))).join("–");

export function scoreCells(score: Score | null | undefined, isBest: boolean): TemplateResult {
  const ratio = score ? ratioText(score.ratio) : DASH;
  return html`<td>${digits(score?.rmse)}</td><td>${isBest ? "1" : ratio}</td><td>${digits(score?.mse)}</td>`;
}

const ONE_PLACE = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

export const criterion = (value: number | null | undefined): string =>
  value == null ? DASH : value.toLocaleString("en", ONE_PLACE).replace("-", "−");

export function testingText({ response, is_weighted, rows, tested, folds }: Testing): string {
  const error = `${is_weighted ? "Weighted errors" : "Errors"} in ${response}`;
  return folds > 1
    ? `${error}, by ${folds}-fold cross-validation on ${whole(rows)} rows.`
    : `${error} on ${whole(tested)} held-out rows, from fits to the other ${whole(rows - tested)}.`;
}

/** It claims only the differences that are clear. `level` is what to say if none is. */
export function verdict(
  best: string,
  others: [name: string, score: Score][],
  level: string,
): string {
  const named = (behind: boolean): string =>
    listed(others.filter(([, score]) => score.is_behind === behind).map(([name]) => name));
  const [beaten, alike] = [named(true), named(false)];
  if (!beaten) return level;
  return alike
    ? `${best} predicts better than ${beaten}, but not clearly better than ${alike}.`
    : `${best} predicts best, by more than luck.`;
}
