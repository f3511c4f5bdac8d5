/** Held-out error against the number of columns. Places are in percent, so it fits any width. */

import { nice, ticks } from "d3-array";
import { html, nothing, svg, type TemplateResult } from "lit";
import type { SubsetsReply } from "../../../data/replies/studio/subsets.ts";
import { inOneNotation } from "../../../plot/format.ts";
import { scaleOf } from "../../../plot/scales.ts";

/** A subset that fits noise can err without limit. The axis stops at this multiple of size 0's. */
const MOST_ERROR = 1.5;

export function sizeChart({ sizes, chosen, is_exact }: SubsetsReply): unknown {
  const subset = sizes.map(({ rmse }) => rmse);
  const lasso = sizes.flatMap(({ lasso_rmse }) => lasso_rmse ?? []);
  const [low, high] = [Math.min(...subset, ...lasso), Math.max(...subset, ...lasso)];
  if (sizes.length < 4 || !(high > low)) return nothing;
  const x = scaleOf({ domain: [0, sizes.length - 1] }, [0, 100]);
  const domain = nice(low, Math.min(high, MOST_ERROR * subset[0]), 4);
  const y = scaleOf({ domain }, [100, 0]);
  const at = (size: number): string => `${x(size)}%`;
  const up = (error: number): string => `${Math.max(y(error), 0)}%`;

  // The labels go where the curves differ most, each on its own side.
  const gaps = lasso.map((error, size) =>
    Math.abs(Math.max(y(error), 0) - Math.max(y(subset[size]), 0)),
  );
  const widest = Math.max(gaps.indexOf(Math.max(...gaps)), 1);
  const curve = (errors: number[], others: number[], hue: string, name: string): unknown => {
    const isAbove = !(others[widest] > errors[widest]);
    const marks = errors.map((error, size) => {
      const [x1, y1] = size ? [at(size - 1), up(errors[size - 1])] : [at(0), up(error)];
      const dot = y(error) < 0 ? nothing : svg`<circle cx=${at(size)} cy=${up(error)} r="3" />`;
      return svg`<line x1=${x1} y1=${y1} x2=${at(size)} y2=${up(error)} />${dot}`;
    });
    const anchor = x(widest) > 70 ? "end" : "start";
    return svg`<g class="curve ${hue}">${marks}
      <text x=${at(widest)} y=${up(errors[widest])} dy=${isAbove ? -10 : 22} text-anchor=${anchor}>${name}</text>
    </g>`;
  };

  const levels = ticks(...domain, 4);
  const grid = inOneNotation(levels, 6).map(
    (text, i) => svg`<line class="grid" x2="100%" y1=${up(levels[i])} y2=${up(levels[i])} />
      <text x="-8" y=${up(levels[i])} dy="4" text-anchor="end">${text}</text>`,
  );
  const counts = ticks(0, sizes.length - 1, 6)
    .filter(Number.isInteger)
    .map((size) => svg`<text x=${at(size)} y="100%" dy="20" text-anchor="middle">${size}</text>`);
  const pick = (size: number): TemplateResult =>
    svg`<line class="pick" x1=${at(size)} x2=${at(size)} y2="100%" />
      <text x=${at(size)} y="-6" text-anchor="middle">BIC</text>`;
  return html`<div class="size-chart">
    <svg role="img" aria-label="Held-out error by the number of columns. The table below has its figures.">
      <text x="-48" y="-22">Held-out RMSE</text>
      <text x="50%" y="100%" dy="38" text-anchor="middle">Columns in the model</text>
      ${grid}${counts}${chosen === null ? nothing : pick(chosen)}
      ${lasso.length ? curve(lasso, subset, "lasso", "Lasso") : nothing}
      ${curve(subset, lasso, "ols", is_exact ? "Best subset" : "Forward selection")}
    </svg>
  </div>`;
}
