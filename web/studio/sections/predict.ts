/** Predictions: for typed values, of x from y, and for many rows at once. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { PredictReply } from "../../data/replies/studio/predict.ts";
import { short } from "../../plot/format.ts";
import { inputOf, readouts } from "../../widgets/controls/controls.ts";
import { readNumber } from "../../widgets/controls/typed-number.ts";
import { notes, result } from "../controls/layout.ts";
import { folded, searched } from "../controls/long-lists.ts";
import { type Method, methodTitle } from "../state/model.ts";
import { calibrate } from "./calibrate.ts";
import { lackingTheResponse, newRows } from "./predict-rows.ts";
import { intervalText, middleOf, predictedText } from "./predicted-text.ts";
import type { ModelContext, Section } from "./section.ts";
import { valueField } from "./value-field.ts";

const MOST_FIELDS = 24;

function answer(method: Method, reply: PredictReply): TemplateResult {
  const { scale, value, mean, single, weight, outside, unusual, is_undetermined } = reply;
  const entries: [string, string][] = [
    [`${methodTitle(method)} predicts ${scale.name}`, predictedText(scale.kind, value)],
  ];
  if (mean)
    entries.push([`95% interval for the ${middleOf(scale)}`, intervalText(scale.kind, mean)]);
  if (single) entries.push(["95% interval for one case", intervalText(scale.kind, single)]);
  const remarks = [
    outside && `This lies outside the data in ${outside}, where the model may be far off.`,
    unusual &&
      `This lies outside the data: each value is in range, but no row combines ${unusual} like this. The model may be far off.`,
    value === null && "The prediction is too large to write down.",
    is_undetermined &&
      "The data do not determine this prediction: other coefficients that fit just as well would give another.",
    mean?.[0] === null &&
      value !== null &&
      !is_undetermined &&
      "The data do not determine an interval at these values.",
    mean?.[0] !== null &&
      single?.[0] === null &&
      "A case has no interval unless its weight is above 0.",
    weight && `The interval for one case is for a weight of ${short(weight, 4)}.`,
    scale.is_turned_back &&
      method.name !== "quantile" &&
      "Turned back from the scale of the fit, a prediction is a median and not a mean.",
    scale.is_calculated && `This is ${scale.name} itself, as it was fitted.`,
  ];
  return html`<div role="status">${readouts(entries)}</div>${notes(remarks.filter((r) => typeof r === "string"))}`;
}

/** For a model whose weights do not follow from its predictors. */
function weightField({ work, change }: ModelContext, assumed: number | null): TemplateResult {
  const { caseWeight = "" } = work.choices;
  const { doubt } = readNumber(caseWeight);
  return html`<label>
    <span>Weight of the case</span>
    <input
      type="text"
      autocomplete="off"
      aria-invalid=${!!doubt}
      placeholder=${short(assumed, 4)}
      .value=${live(caseWeight)}
      @input=${(event: Event) => change({ caseWeight: inputOf(event).value }, "case weight")}
    />
    ${doubt && html`<small>${doubt}.</small>`}
  </label>`;
}

function render(context: ModelContext): TemplateResult {
  const { work, change, design, model, analysis, viewState } = context;
  const typed = design.predictors.map(({ column }) => work.choices.settings[column].typed);
  const weight = readNumber(work.choices.caseWeight ?? "").value;
  const prediction = analysis.ask<PredictReply>("predict", "studio.predict", { typed, weight });
  const assumed = prediction.reply?.weight;
  const [found, search] = searched(viewState, "values", design.predictors, MOST_FIELDS);
  const [terms, more] = folded(viewState, "values", found, MOST_FIELDS);
  return html`<p class="muted">Type the values that you know. An empty box stands for its column’s median.</p>
    ${search}
    <div class="fields">
      ${terms.map((term) => valueField(work, change, term))}
      ${assumed === undefined ? nothing : weightField(context, assumed)}
    </div>
    ${more} ${result(prediction, (reply) => answer(model.method, reply))}
    ${calibrate(context, weight)} ${lackingTheResponse(context)} ${newRows(context)}`;
}

export const predict: Section = { id: "predict", title: "Predict", render };
