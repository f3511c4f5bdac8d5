/** A prediction for typed values. */
import { html, noChange, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { DAY_MS } from "../../plot/days.ts";
import { digits } from "../../plot/format.ts";
import { inputOf, menu, readouts } from "../../widgets/controls/controls.ts";
import { notes, result, section } from "../controls/layout.ts";
import { folded, searched } from "../controls/long-lists.ts";
import type { Matrix } from "../matrix.ts";
import type { PredictReply, Range, Term } from "../replies.ts";
import { withSettings } from "../state/choices.ts";
import type { Change } from "../state/editor.ts";
import type { Lists } from "../state/lists.ts";
import type { Outcome } from "../state/outcome.ts";
import { type Method, TITLES, valueText, type Work } from "../state/work.ts";
import { rangeText } from "./coefficients.ts";

interface Props {
  work: Work;
  change: Change;
  matrix: Matrix;
  method: Method;
  prediction: Outcome<PredictReply>;
  lists: Lists;
}

const MOST_FIELDS = 24;

/** Each kind's native input, and the milliseconds in its unit. */
const INPUTS: Record<string, [type: string, unit: number]> = {
  number: ["number", 1],
  date: ["datetime-local", DAY_MS],
  time: ["time", DAY_MS / 24],
};

function field({ choices, table }: Work, change: Change, term: Term): TemplateResult {
  const { name, column, levels, level_names, typical } = term;
  const { typed } = choices.settings[column];
  const set = (typed: number | null): void =>
    change(withSettings(choices, [column], { typed }), `type ${column}`);
  if (levels.length) {
    const options = levels.map((level, i): [string, string] => [String(level), level_names[i]]);
    const chosen = typed !== null && levels.includes(typed) ? typed : typical;
    return html`<label><span>${name}</span>${menu(`Value of ${name}`, options, String(chosen), (level) => set(Number(level)))}</label>`;
  }
  const [type, unit] = INPUTS[term.kind];
  const isNumber = type === "number";
  const isDay = term.kind === "date" && Number.isInteger(typical);
  const text = (value: number): string =>
    isNumber ? String(value) : valueText(table.columns[column], value);
  const stamp = (value: number): string =>
    term.kind === "date"
      ? `${text(value).replace(" ", "T")}T00:00`.slice(0, isDay ? 10 : 16)
      : text(value);
  const onInput = (event: Event): void => {
    const { valueAsNumber } = inputOf(event);
    set(Number.isFinite(valueAsNumber) ? valueAsNumber / unit : null);
  };
  const id = `value-${column}`;
  const value = typed === null && isNumber ? "" : stamp(typed ?? typical);
  return html`<label>
    <span>${name}</span>
    <input
      id=${id}
      type=${isDay ? "date" : type}
      step="any"
      aria-label="Value of ${name}"
      placeholder=${+typical.toPrecision(6)}
      .value=${document.activeElement?.id === id ? noChange : live(value)}
      @input=${onInput}
      @blur=${(event: Event) => (inputOf(event).value = value)}
    />
    <small>Not understood, so the median is used</small>
  </label>`;
}

export function predict({
  work,
  change,
  matrix,
  method,
  prediction,
  lists,
}: Props): TemplateResult {
  const response = work.table.columns[work.choices.response];
  const [found, search] = searched(lists, "values", matrix.terms, MOST_FIELDS);
  const [terms, more] = folded(lists, "values", found, MOST_FIELDS);
  const isNumber = response.kind === "number";
  const text = (value: number | null): string =>
    isNumber || value === null ? digits(value, 5) : valueText(response, value);
  const span = ([low, high]: Range): string =>
    isNumber || low === null ? rangeText(low, high) : `${text(low)} to ${text(high)}`;
  const answer = result(prediction, ({ reply: { value, mean, single, outside } }) => {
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
    <div class="fields">${terms.map((term) => field(work, change, term))}</div>
    ${more} ${answer}`;
  return section("predict", "Predict", body);
}
