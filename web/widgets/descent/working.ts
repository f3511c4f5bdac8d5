/** The step on show, written out with its numbers. */

import { html, nothing, type TemplateResult } from "lit";
import type { DescentReply } from "../../data/replies/descent.ts";
import { digits, plural, short, whole } from "../../plot/format.ts";
import type { Shown } from "../../runtime/requests.ts";
import { rowOf } from "./steps.ts";

const MOST_COLUMNS = 6;

const factor = (value: number): string => (value < 0 ? `(${digits(value)})` : digits(value));

function prediction(reply: DescentReply, step: number): string {
  const [intercept, ...coef] = rowOf(reply, reply.points, step);
  const { x } = reply.first_row;
  const sum = `${digits(intercept)} + ${factor(coef[reply.feature])} × ${factor(x[reply.feature])}${x.length > 1 ? " + …" : ""}`;
  return `${digits(reply.predictions[step])} = ${sum}`;
}

/** Where the run ends. The table above has room for only some of the parameters. */
function finalCoefficients(reply: DescentReply, names: string[]): TemplateResult {
  const last = reply.losses.length - 1;
  const values = rowOf(reply, reply.iterates, last);
  const some = (count: number, kind: string): unknown =>
    count < names.length
      ? html`<span class=${kind}>The table shows ${count} of the ${names.length} parameters. </span>`
      : nothing;
  return html`<div class="final computed" part="working" role="group" aria-label="The final coefficients" tabindex="0">
    <span class="muted">${some(MOST_COLUMNS, "wide")}${some(2, "narrow")}After ${plural(last, "step")}, in the data’s own units:</span>
    ${names.map((name, j) => html`<span class="weight">${name} <b>${digits(values[j])}</b></span> `)}
  </div>`;
}

export function working({ reply, sample }: Shown<DescentReply>, step: number): TemplateResult {
  const { plane, rate } = reply;
  const names = ["intercept", ...sample.names];
  const others = names.map((_, j) => j).filter((j) => !plane.includes(j));
  const columns = [...plane, ...others.slice(0, MOST_COLUMNS - 2)].sort((a, b) => a - b);
  const kind = (j: number): string => (plane.includes(j) ? "" : "extra");
  const vector = (matrix: Float64Array, index: number): unknown => {
    const values = rowOf(reply, matrix, index);
    return columns.map((j) => html`<td class=${kind(j)}>${digits(values[j])}</td>`);
  };
  const row = (name: string, formula: string, cells: unknown): TemplateResult =>
    html`<tr class=${name.toLowerCase()}><th scope="row">${name}</th><td class="formula">${formula}</td>${cells}</tr>`;
  const across = (words: string, aside: string): TemplateResult =>
    html`<td class="across" colspan=${columns.length}>${words}<span class="aside">${aside}</span></td>`;
  return html`<table class="working computed" part="working" aria-label="This step, with its numbers">
    <tr>
      <th scope="col" class="step">Step ${whole(step)}</th>
      <th scope="col" class="formula">
        ${reply.standardized ? "X is standardized" : "X is raw"}
      </th>
      ${columns.map((j) => html`<th scope="col" class=${kind(j)} title=${names[j]}>${names[j]}</th>`)}
    </tr>
    ${row("Parameters", "θ", vector(reply.points, step))}
    ${row("Prediction", "ŷ = Xθ, for the first row", across(prediction(reply, step), `, where y is ${digits(reply.first_row.y)}`))}
    ${row("Loss", "the mean of (ŷ − y)²", across(digits(reply.losses[step], 6), `, where the minimum is ${digits(reply.least, 6)}`))}
    ${row("Gradient", "(2/n) Xᵀ(ŷ − y)", vector(reply.gradients, step))}
    ${row("Update", `θ − ${short(rate, 4)} × gradient`, vector(reply.points, step + 1))}
  </table>
  ${finalCoefficients(reply, names)}`;
}
