/** The page from top to bottom. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { coefficients } from "./sections/coefficients.ts";
import { comparison } from "./sections/comparison.ts";
import { dock } from "./sections/dock.ts";
import { heading, toolbar } from "./sections/heading.ts";
import { diagnostics, paths, scatter } from "./sections/plots.ts";
import { predict } from "./sections/predict.ts";
import { predictors } from "./sections/predictors.ts";
import { draftPanel, reading } from "./sections/reading.ts";
import { rows } from "./sections/rows.ts";
import { stored } from "./sections/stored.ts";
import { takeAway } from "./sections/exports.ts";
import { welcome } from "./sections/welcome.ts";
import type { Work } from "./state/work.ts";
import type { Studio } from "./studio.ts";

function results(studio: Studio, work: Work): unknown {
  const { design, matrix } = studio.analysis;
  if (!matrix || design.problem) return nothing;
  const sections = [coefficients, comparison, paths, scatter, diagnostics, predict];
  return sections.map((section) => section(studio, work, matrix));
}

export function report(studio: Studio): TemplateResult {
  const { work } = studio;
  const body = work
    ? html`${toolbar(studio)} ${draftPanel(studio)} ${heading(studio, work)} ${reading(studio, work)}
        ${predictors(studio, work)} ${results(studio, work)}
        ${keyed(work.table, rows(studio, work))} ${takeAway(studio, work)}`
    : welcome(studio);
  return html`${body} ${stored(studio)} ${dock(studio)}`;
}
