/** The choice of method, and its coefficients. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { ModelReply } from "../../data/replies/studio/model.ts";
import { DASH, digits, short, whole } from "../../plot/format.ts";
import { menu, readouts } from "../../widgets/controls/controls.ts";
import { notes, result, section, table } from "../controls/layout.ts";
import { folded } from "../controls/long-lists.ts";
import { keepingRule } from "../state/choices.ts";
import { type Design, isWide } from "../state/description.ts";
import type { Change } from "../state/editor.ts";
import type { Lists } from "../state/lists.ts";
import type { Outcome } from "../state/outcome.ts";
import { METHODS, type Method, TITLES, type Work } from "../state/work.ts";
import { byEffect, finding, readingNotes, tooFewRows } from "./findings.ts";

interface Props {
  work: Work;
  change: Change;
  design: Design;
  method: Method;
  fit: Outcome<ModelReply>;
  lists: Lists;
  /** What reading the file did to its rows or values. */
  fileChanges: unknown;
}

const MOST_TERMS = 24;

export const rangeText = (low?: number | null, high?: number | null): string =>
  Number.isFinite(low) ? `${digits(low)} to ${digits(high)}` : DASH;

const pText = (p: number): string => (p < 1e-4 ? "< 0.0001" : digits(p, 2));

/** A dot on its interval, or a bar from zero. All rows share the scale −reach to reach. */
function effect(value: number, [low, high]: number[], reach: number): TemplateResult {
  const place = (at: number): number => 50 + (50 * at) / reach;
  const hasInterval = Number.isFinite(low);
  const [from, to] = hasInterval ? [low, high] : [Math.min(value, 0), Math.max(value, 0)];
  const style = `--from: ${place(from)}%; --to: ${place(to)}%; --at: ${place(value)}%`;
  return html`<span class="effect">
    <span class=${hasInterval ? "interval" : "bar"} .style=${style}></span>
    <span>${
      Number.isFinite(value)
        ? value
            .toFixed(2)
            .replace(/^-(?=.*[1-9])/, "−")
            .replace("-", "")
        : DASH
    }</span>
  </span>`;
}

function estimates(lists: Lists, reply: ModelReply): TemplateResult {
  const { names, estimate, tests, unit, method } = reply;
  const { std_error, p, lower_95, upper_95 } = tests ?? {};
  const ranked = method !== "ols" || names.length > MOST_TERMS;
  const order = ranked ? byEffect(reply) : names.map((_, j) => j);
  const kept = order.filter((j) => estimate[j + 1] !== 0).length;
  const most = order.length > MOST_TERMS ? Math.min(kept, MOST_TERMS) : MOST_TERMS;
  const [shown, more] = folded(lists, "terms", order, most);
  const scaled = (j: number): number[] =>
    [estimate, lower_95, upper_95].map((values) => (values?.[j + 1] ?? Number.NaN) * unit[j]);
  const reach = Math.max(1e-9, ...shown.flatMap(scaled).map(Math.abs).filter(Number.isFinite));
  const row = (j: number): TemplateResult => {
    const [value, ...interval] = scaled(j);
    const at = j + 1;
    const isQuiet = j >= 0 && (p ? !(p[at] < 0.05) : estimate[at] === 0);
    const tested = html`<td>${rangeText(lower_95?.[at], upper_95?.[at])}</td>
      <td>${digits(std_error?.[at])}</td><td>${pText(p?.[at] ?? Number.NaN)}</td>`;
    return html`<tr class=${isQuiet ? "quiet" : ""}>
      <th scope="row">${names[j] ?? "Intercept"}</th>
      <td>${digits(estimate[at], 5)}</td>
      ${p ? tested : nothing}
      <td>${j < 0 ? nothing : effect(value, interval, reach)}</td>
    </tr>`;
  };
  const headings = [
    "Term",
    "Coefficient",
    ...(p ? ["95% interval", "Std. error", "p"] : []),
    "Effect",
  ];
  return html`<div class="estimates ${method}">${table("Coefficients", headings, [-1, ...shown].map(row))}</div>${more}`;
}

function methodChoice({ work, change, method }: Props): TemplateResult {
  const { penalty } = work.choices;
  const option = (value: Method): TemplateResult =>
    html`<label class=${value}>
      <input type="radio" name="method" .checked=${live(value === method)} @change=${() => change(keepingRule(work.choices, { method: value }))} />${TITLES[value]}
    </label>`;
  const rules: [string, string][] = [
    ["min", "λ with the least held-out error"],
    ["1se", "Largest λ within one standard error"],
  ];
  if (typeof penalty === "number")
    rules.push([String(penalty), `λ = ${short(penalty, 4)}, set on the paths`]);
  const choose = (rule: string): unknown =>
    (rule === "min" || rule === "1se") && change({ method, penalty: rule });
  return html`<div class="row">
    <div class="methods" role="radiogroup" aria-label="Method">${METHODS.map(option)}</div>
    ${method === "ols" ? nothing : menu("Choice of λ", rules, String(penalty), choose)}
  </div>`;
}

export function coefficients(props: Props): TemplateResult {
  const { design, fit, lists } = props;
  const body = result(fit, (reply) => {
    const { r2, adj_r2, rmse, n, lam, cause } = reply;
    return html`<p class="lead" role="status">${finding(reply)} ${cause}</p>
      ${props.fileChanges}
      ${readouts([
        ["R²", digits(r2, 3)],
        lam === null ? ["Adjusted R²", digits(adj_r2, 3)] : ["λ", short(lam, 4)],
        ["RMSE", digits(rmse)],
        ["Rows", whole(n)],
      ])}
      ${estimates(lists, reply)} ${notes(readingNotes(reply, design))}`;
  });
  const warning = isWide(design)
    ? html`<p>${tooFewRows(design)} Ridge and the lasso still work: judge them by their held-out error.</p>`
    : nothing;
  return section("coefficients", "Coefficients", [warning, methodChoice(props), body]);
}
