/** A prediction for typed values. */
import { html, type TemplateResult } from "lit";
import type { PredictReply } from "../../data/replies/studio/predict.ts";
import { digits } from "../../plot/format.ts";
import { readouts } from "../../widgets/controls/controls.ts";
import { notes, result, section } from "../controls/layout.ts";
import { folded, searched } from "../controls/long-lists.ts";
import type { Design } from "../state/description.ts";
import type { Change } from "../state/editor.ts";
import type { Lists } from "../state/lists.ts";
import type { Outcome } from "../state/outcome.ts";
import { type Method, TITLES, valueText, type Work } from "../state/work.ts";
import { rangeText } from "./coefficients.ts";
import { valueField } from "./value-field.ts";

interface Props {
  work: Work;
  change: Change;
  design: Design;
  method: Method;
  prediction: Outcome<PredictReply>;
  lists: Lists;
}

const MOST_FIELDS = 24;

export function predict({
  work,
  change,
  design,
  method,
  prediction,
  lists,
}: Props): TemplateResult {
  const response = work.table.columns[work.choices.response];
  const [found, search] = searched(lists, "values", design.terms, MOST_FIELDS);
  const [terms, more] = folded(lists, "values", found, MOST_FIELDS);
  const isNumber = response.kind === "number";
  const text = (value: number | null): string =>
    isNumber || value === null ? digits(value, 5) : valueText(response, value);
  const span = ([low, high]: (number | null)[]): string =>
    isNumber || low === null ? rangeText(low, high) : `${text(low)} to ${text(high)}`;
  const answer = result(prediction, ({ value, mean, single, outside, unusual }) => {
    const entries: [string, string][] = [
      [`${TITLES[method]} predicts ${response.name}`, text(value)],
    ];
    const middle = work.choices.logResponse ? "median" : "mean";
    if (mean && single) {
      entries.push(
        [`95% interval for the ${middle}`, span(mean)],
        ["95% interval for one case", span(single)],
      );
    }
    const remarks = [
      outside && `This lies outside the data in ${outside}, where the model may be far off.`,
      unusual &&
        `This lies outside the data: each value is in range, but no row combines ${unusual} like this. The model may be far off.`,
      value === null && "The prediction is too large to write down.",
      mean?.[0] === null &&
        value !== null &&
        "The data do not determine an interval at these values.",
      work.choices.logResponse &&
        "Turned back from the log scale, a prediction is a median and not a mean.",
    ];
    return html`<div role="status">${readouts(entries)}</div>${notes(remarks.filter((r) => typeof r === "string"))}`;
  });
  const body = html`<p class="muted">Type the values that you know. An empty box stands for its column’s median.</p>
    ${search}
    <div class="fields">${terms.map((term) => valueField(work, change, term))}</div>
    ${more} ${answer}`;
  return section("predict", "Predict", body);
}
