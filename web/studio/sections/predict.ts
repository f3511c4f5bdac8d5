/** A prediction for typed values. */
import { html, type TemplateResult } from "lit";
import type { PredictReply } from "../../data/replies/studio/predict.ts";
import { digits } from "../../plot/format.ts";
import { readouts } from "../../widgets/controls/controls.ts";
import { notes, result } from "../controls/layout.ts";
import { folded, searched } from "../controls/long-lists.ts";
import { LOG, methodTitle } from "../state/model.ts";
import { responseOf, valueText } from "../state/work.ts";
import { rangeText } from "./coefficients.ts";
import type { Bench, Section } from "./section.ts";
import { valueField } from "./value-field.ts";

const MOST_FIELDS = 24;

function render({ work, change, design, model, analysis, lists }: Bench): TemplateResult {
  const typed = design.predictors.map(({ column }) => work.choices.settings[column].typed);
  const prediction = analysis.ask<PredictReply>("predict", "studio.predict", { typed });
  const response = responseOf(work);
  const isLog = model.response.form === LOG;
  const [found, search] = searched(lists, "values", design.predictors, MOST_FIELDS);
  const [terms, more] = folded(lists, "values", found, MOST_FIELDS);
  const isNumber = response.kind === "number";
  const text = (value: number | null): string =>
    isNumber || value === null ? digits(value, 5) : valueText(response, value);
  const span = ([low, high]: (number | null)[]): string =>
    isNumber || low === null ? rangeText(low, high) : `${text(low)} to ${text(high)}`;
  const answer = result(prediction, ({ value, mean, single, outside, unusual }) => {
    const entries: [string, string][] = [
      [`${methodTitle(model.method)} predicts ${response.name}`, text(value)],
    ];
    const middle = isLog ? "median" : "mean";
    if (mean) entries.push([`95% interval for the ${middle}`, span(mean)]);
    if (single) entries.push(["95% interval for one case", span(single)]);
    const remarks = [
      outside && `This lies outside the data in ${outside}, where the model may be far off.`,
      unusual &&
        `This lies outside the data: each value is in range, but no row combines ${unusual} like this. The model may be far off.`,
      value === null && "The prediction is too large to write down.",
      mean?.[0] === null &&
        value !== null &&
        "The data do not determine an interval at these values.",
      isLog && "Turned back from the log scale, a prediction is a median and not a mean.",
    ];
    return html`<div role="status">${readouts(entries)}</div>${notes(remarks.filter((r) => typeof r === "string"))}`;
  });
  return html`<p class="muted">Type the values that you know. An empty box stands for its column’s median.</p>
    ${search}
    <div class="fields">${terms.map((term) => valueField(work, change, term))}</div>
    ${more} ${answer}`;
}

export const predict: Section = { id: "predict", title: "Predict", render };
