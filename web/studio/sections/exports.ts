/** The exports. */
import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import type { Exporter } from "../export/exporter.ts";
import type { Work } from "../state/work.ts";
import type { Section, WorkContext } from "./section.ts";

function link({ link }: Exporter, work: Work): unknown {
  if (link?.work !== work) return nothing;
  if (!link.address) {
    return html`<p role="status">This table is too large for a link. Save a file instead: it holds the same, and opens here.</p>`;
  }
  return html`<input type="text" readonly aria-label="Link" .value=${link.address} @focus=${(event: Event) => inputOf(event).select()} />
    <p role="status">${link.copied ? "Copied." : "Copy it from the box."} Whoever has this link has your data.</p>`;
}

/** On a large table a comparison is a long wait, so it is left out unless it has been set up. */
function reported({ work: { choices }, analysis }: WorkContext): string[] {
  const compares = choices.pins?.length || choices.holdout || analysis.wants("comparison");
  const sections = ["picture", "coefficients", "anova", "paths", "diagnostics"];
  if (compares) sections.push("comparison");
  if (choices.readings?.trim() && document.getElementById("x-from-y")) sections.push("predict");
  return sections;
}

function render(context: WorkContext): TemplateResult {
  const { work, exporter, analysis } = context;
  const ready = analysis.fit.current;
  const { lines, columns } = work.table;
  const table = (title: string, name: "coefficients" | "path" | "fitted"): TemplateResult =>
    button(title, () => exporter.table(work, name), ready);
  return html`<div class="ways">
    <div>
      <h3>Report</h3>
      <p class="muted">One HTML file to read or print, with the model, its tables, checks and figures.</p>
      <div class="row">${button("Download the report", () => exporter.report(context, reported(context)), ready)}</div>
    </div>
    <div>
      <h3>Python script</h3>
      <p class="muted">Refits and cross-validates this model with scikit-learn. It contains the rows in use.</p>
      <div class="row">${button("Download the script", () => exporter.script(work), ready)}</div>
    </div>
    <div>
      <h3>Tables</h3>
      <p class="muted">As CSV, with every digit. The fitted values come with their residuals.</p>
      <div class="row">
        ${table("Coefficients", "coefficients")} ${analysis.design?.intercept ? table("Path", "path") : nothing} ${table("Fitted values", "fitted")}
      </div>
    </div>
    <div>
      <h3>The whole work</h3>
      <p class="muted">
        A link or file contains the data: all ${plural(lines.length, "row")} and
        ${plural(columns.length, "column")}, used or not.
      </p>
      <div class="row">
        ${button("Copy a link", () => exporter.copyLink(work))} ${button("Save a file", () => exporter.file(work))}
      </div>
      ${link(exporter, work)}
    </div>
  </div>`;
}

export const exports: Section<WorkContext> = {
  id: "export",
  title: "Export",
  render,
};
