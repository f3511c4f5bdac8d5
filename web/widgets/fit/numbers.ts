/** The numbers under the plot: the equations, and a row of readouts or a table of several lines. */
import { html, nothing, svg, type TemplateResult } from "lit";
import type { FitReply } from "../../data/replies/fit.ts";
import { DASH, digits, whole } from "../../plot/format.ts";
import { shapePath } from "../../plot/groups.ts";
import { readouts } from "../controls/controls.ts";
import type { FittedLine } from "./lines.ts";
import type { FitState } from "./state.ts";

const UNTOLD = "?";

const count = (n?: number): string => (n === undefined ? DASH : whole(n));

/** Whatever follows the last ^ is an exponent. */
function raised(power: string): unknown {
  const [, base, exponent] = /^(.*)\^(.*)$/s.exec(power) ?? [];
  return exponent ? html`${base}<span class="unseen">^</span><sup>${exponent}</sup>` : power;
}

export function equationsFor(
  reply: Partial<FitReply>,
  response: string,
  isGuess: boolean,
): TemplateResult {
  const { left = response, equation = DASH, unlogged, your_equation: yours } = reply;
  const best = html`<p class="equation" part="equation">${left} = ${equation}</p>
    ${unlogged ? html`<p class="unlogged">${response} = ${raised(unlogged)}</p>` : nothing}`;
  return html`${isGuess ? nothing : best}
    ${yours ? html`<p class="yours" part="equation"><span>Your line:</span> ${left} = ${yours}</p>` : nothing}`;
}

/** During a guess, only what does not give the line away. */
export function readoutsFor(
  reply: Partial<FitReply>,
  slope: string,
  { guess: isGuess, weights }: FitState,
): TemplateResult {
  const told = (value?: number | null, places?: number): string =>
    isGuess ? UNTOLD : digits(value, places);
  return readouts([
    [slope, told(reply.slope)],
    ["Intercept", told(reply.intercept)],
    ["r", told(reply.r, 3)],
    ["R²", told(reply.r2, 3)],
    isGuess
      ? ["Your RSS", digits(reply.your_rss)]
      : [weights ? "Weighted RSS" : "RSS", digits(reply.rss)],
    ["n", count(reply.n)],
  ]);
}

export function uncertaintyFor({ uncertainty, groups }: Partial<FitReply>): TemplateResult {
  const slope = groups?.length ? "Pooled slope" : "Slope";
  const { error, lower, upper } = uncertainty ?? {};
  return html`<div class="uncertainty">${readouts([
    [`${slope}’s standard error`, digits(error, 3)],
    [`${slope}’s 95% interval`, uncertainty ? `${digits(lower)} to ${digits(upper)}` : DASH],
  ])}</div>`;
}

function keyOf({ style, look }: FittedLine): TemplateResult {
  const mark = look
    ? svg`<path d=${shapePath(look, 4)} fill="currentColor" />`
    : svg`<path d="M-8 0H8" stroke="currentColor" stroke-width="2.5" stroke-dasharray=${style.dash?.join() ?? nothing} />`;
  return html`<svg viewBox="-8 -8 16 16" aria-hidden="true">${mark}</svg>`;
}

export function tableFor(lines: FittedLine[], slope: string): TemplateResult {
  const row = (line: FittedLine): TemplateResult => {
    const { slope, intercept, r, r2, n } = line.numbers;
    // A robust line has no r or R² of its own.
    const summary = n === undefined ? ["", "", ""] : [digits(r, 3), digits(r2, 3), count(n)];
    const cells = [digits(slope), digits(intercept), ...summary];
    return html`<tr>
      <th scope="row" .style=${`color: var(--${line.style.hue})`}>${keyOf(line)}${line.name}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  };
  const headings = ["Line", slope, "Intercept", "r", "R²", "n"];
  return html`<table class="lines computed" part="readouts">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${lines.map(row)}</tbody>
  </table>`;
}
