/** The coefficients that each solver found, and the matrix that they all faced. */

import { html, nothing, type TemplateResult } from "lit";
import type { Solution, SolversReply, Stop } from "../../data/replies/solvers.ts";
import { DASH, digits, short } from "../../plot/format.ts";
import { nameCell, sharedOpenings } from "../controls/names.ts";
import { SOLVERS } from "./solvers.ts";

const exponential = (value: number, decimals: number): string =>
  value.toExponential(decimals).replace("+", "").replaceAll("-", "−");

/** As many digits, up to four, as fit in a narrow column. */
function compact(value: number | null | undefined): string {
  const size = Math.abs(value ?? 0);
  if (value && size >= 1e5) return exponential(value, size < 1e10 ? 2 : 1);
  return digits(value, size < 0.01 ? 2 : size < 1 ? 3 : 4);
}

/** Bars share one scale, set by the coefficients with an independent twin, and burst it as they grow. */
function bar(parameter: number, truth: number | undefined, reach: number): TemplateResult {
  const share = (value: number): number => Math.min(Math.max(value / reach, -1), 1);
  const classes = `${parameter < 0 ? "negative" : ""} ${Math.abs(parameter) > reach ? "burst" : ""}`;
  return html`<span class="bar" aria-hidden="true">
    <i class=${classes} .style=${`--length: ${Math.abs(share(parameter))}`}></i>
    ${truth === undefined ? nothing : html`<b .style=${`--at: ${share(truth)}`}></b>`}
  </span>`;
}

export function parametersTable(reply: SolversReply, { solutions }: Stop): TemplateResult {
  const { names, listed, pair, truth, stops, ridge_lambda: lambda } = reply;
  const openings = sharedOpenings(names);
  const calm = stops[0]?.solutions.ols.parameters ?? [];
  const sizes = listed.slice(1).flatMap((j) => [calm[j], truth?.[j] ?? 0].map(Math.abs));
  const reach = 1.2 * Math.max(...sizes) || 1;
  const cells = (content: (solution: Solution, failed: boolean) => unknown): unknown =>
    SOLVERS.map(({ solver, hue }) => {
      const failed = solver !== "ridge" && solutions[solver].lost;
      return html`<td .style=${`--hue: var(--${hue})`}><div>${content(solutions[solver], failed)}</div></td>`;
    });
  const parameter = ({ parameters }: Solution, j: number): TemplateResult =>
    html`<span>${compact(parameters?.[j])}</span>${parameters && j ? bar(parameters[j], truth?.[j], reach) : nothing}`;
  const row = (j: number): TemplateResult =>
    html`<tr class=${pair.includes(j) ? "pair" : ""}>
      <th scope="row">${j ? nameCell(names[j - 1], openings[j - 1]) : "intercept"}</th>
      ${truth ? html`<td class="truth">${short(truth[j])}</td>` : nothing}
      ${cells((solution) => parameter(solution, j))}
    </tr>`;
  const error = ({ rss, parameters, excess }: Solution, failed: boolean): TemplateResult =>
    html`<span class=${failed ? "failed" : ""}>${parameters ? compact(rss) : "singular"}</span>
      ${failed && parameters ? html`<em>+${short(excess, 2)}</em>` : nothing}`;
  const all = listed.length > names.length;
  return html`<table class="weights computed" part="weights" aria-label="Coefficients by solver">
    <thead>
      <tr>
        <th scope="col">${all ? "Coefficient" : `${listed.length - 1} of ${names.length}`}</th>
        ${truth ? html`<th scope="col" class="truth">True</th>` : nothing}
        ${SOLVERS.map(
          ({ solver, name, brief, hue }) =>
            html`<th scope="col" class="solver" .style=${`--hue: var(--${hue})`}>
              <span class="long">${name}${solver === "ridge" ? `, λ = ${lambda}` : ""}</span>
              <span class="brief">${brief}</span>
            </th>`,
        )}
      </tr>
    </thead>
    <tbody>${listed.map(row)}</tbody>
    <tfoot>
      <tr>
        <th scope="row">RSS</th>
        ${truth ? html`<td class="truth">${DASH}</td>` : nothing} ${cells(error)}
      </tr>
    </tfoot>
  </table>`;
}

/** At most five characters, for a cell of the matrix. */
function tiny(value: number | null): string {
  if (value === null) return DASH;
  const size = Math.abs(value);
  if (size >= 999.5 || (size < 0.01 && size > 0)) {
    return exponential(value, 0);
  }
  return short(value, size < 1 ? 1 : 2);
}

export function gramTable(reply: SolversReply, { gram, rank, condition }: Stop): TemplateResult {
  const { names, listed, pair } = reply;
  const openings = sharedOpenings(names);
  const heads = listed.map((j) => (j ? nameCell(names[j - 1], openings[j - 1]) : "1"));
  // An entry is shaded by its size against the most that its two diagonal entries allow.
  const shade = (i: number, k: number): number =>
    Math.abs(gram[i][k] ?? 0) / Math.sqrt(gram[i][i] ?? 0) / Math.sqrt(gram[k][k] ?? 0) || 0;
  const columns = names.length + 1;
  return html`<div class="matrix computed" part="matrix">
    <table aria-label="The matrix X transpose X">
      <tr>
        <th scope="col" class="corner">XᵀX</th>
        ${heads.map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
      ${gram.map(
        (row, i) =>
          html`<tr class=${pair.includes(listed[i]) ? "pair" : ""}>
            <th scope="row">${heads[i]}</th>
            ${row.map((value, k) => html`<td .style=${`--shade: ${Math.min(shade(i, k), 1)}`}>${tiny(value)}</td>`)}
          </tr>`,
      )}
    </table>
    <p>
      <span>Rank <b class=${rank < columns ? "failed" : ""}>${rank} of ${columns}</b></span>
      <span>Condition number <b>${condition === null ? "∞" : short(condition, 2)}</b></span>
    </p>
  </div>`;
}
