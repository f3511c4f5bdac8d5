/** The buttons that save a figure as a file. */
import { html, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { toggle } from "../../widgets/controls/controls.ts";
import type { Caption, Format } from "../export/figure-file.ts";
import { methodText } from "../export/method-text.ts";
import type { ModelContext } from "../sections/section.ts";

export const STILL_COMPUTING = "The figure is still being computed.";

/** A figure as it is at the click. Its caption has the fit's equation, unless it gives a `model`. */
export interface Saved extends Omit<Caption, "model"> {
  figure: HTMLElement;
  model?: string;
}

/** Where the fit comes from, to end a caption. */
function provenance({ work, design }: ModelContext, method: string): string {
  const weights = design.model.weights ? `, weighted by ${design.model.weights}` : "";
  const { length } = work.choices.excluded;
  const excluded = length ? ` Excluded by hand: ${plural(length, "row")}.` : "";
  return `${method} on ${plural(design.n, "row")} of ${work.table.name}${weights}.${excluded}`;
}

export function saveFigure(
  context: ModelContext,
  name: string,
  saved: () => Saved,
): TemplateResult {
  const { work, analysis, exporter } = context;
  const { reply, current } = analysis.fit;
  const save = (format: Format): void =>
    exporter.figure(work, name, format, () => {
      const { figure, title, model, notes } = saved();
      if (!reply || figure.closest("[aria-busy=true]")) throw new Error(STILL_COMPUTING);
      const source = model ? "" : provenance(context, methodText(reply));
      return [
        figure,
        { title, model: model ?? reply.equation, notes: `${notes} ${source}`.trim() },
      ];
    });
  const saving = (format: Format): TemplateResult => {
    const name = format.toUpperCase();
    return html`<button type="button" aria-label="Save as ${name}" aria-disabled=${!current} @click=${() => current && save(format)}>${name}</button>`;
  };
  return html`<div class="save on-screen" role="group" aria-label="Save the figure">
    <span aria-hidden="true">Save</span>${(["svg", "png"] as const).map(saving)}
    ${toggle("on white", exporter.isOnWhite, (on) => exporter.setOnWhite(on))}
  </div>`;
}
