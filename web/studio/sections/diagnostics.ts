/** Whether to believe the fit: a verdict on each assumption, its remedies, and the residual plots. */
import { html, nothing, type TemplateResult } from "lit";
import type { Checked, ChecksReply, Offer } from "../../data/replies/studio/checks.ts";
import { button } from "../../widgets/controls/controls.ts";
import { evidence, VERDICTS } from "../../widgets/diagnostics/words.ts";
import { isAlphabetical } from "../../widgets/state/row-order.ts";
import { firstClickOnly } from "../controls/clicks.ts";
import { result } from "../controls/layout.ts";
import { saveFigure } from "../figures/save.ts";
import { savedWidget, widgetSlot } from "../figures/widget-slot.ts";
import { excluding, remodelled, withMethod } from "../state/choices.ts";
import { isWide } from "../state/description.ts";
import { labelOf } from "../state/work.ts";
import type { ModelContext, Section } from "./section.ts";

function accept(
  { work: { choices }, change, reveal }: ModelContext,
  { model, method, rows }: Offer,
): void {
  if (model) change(remodelled(choices, model));
  if (method) change(withMethod(choices, method));
  if (rows) change(excluding(choices, rows));
  // The button goes with the fault that it mends.
  reveal("diagnostics");
}

function verdict(
  context: ModelContext,
  { check, advice, offers }: Checked,
  current: boolean,
): TemplateResult {
  const { assumption, verdict, message } = check;
  const remedies = offers.map((offer) =>
    button(offer.label, () => accept(context, offer), current),
  );
  return html`<li class=${verdict}>
    <h3>${assumption}: <span>${VERDICTS[verdict]}</span></h3>
    <div>
      <p>${message} ${advice} <span class="muted">${evidence(check)}</span></p>
      ${remedies.length ? html`<div class="row">${remedies}</div>` : nothing}
    </div>
  </li>`;
}

function render(context: ModelContext): TemplateResult {
  const { work, model, design, figures, analysis } = context;
  const label = labelOf(work);
  const alphabetical = !!label && isAlphabetical({ columns: [label] });
  const checks = analysis.ask<ChecksReply>("diagnostics", "studio.checks", { alphabetical });
  const verdicts = result(
    checks,
    (reply) => html`<ul class="checks" @click=${firstClickOnly}>
      ${reply.checks.map((each) => verdict(context, each, checks.current))}
    </ul>`,
  );
  const feed = (): void => figures.diagnostics(design);
  const plots = { id: "diagnostics", widget: figures.widget("diagnostics"), after: checks, feed };
  return html`${model.method.name === "ols" ? nothing : html`<p class="muted">These are checks of plain least squares on the same terms.</p>`}
    ${verdicts} ${checks.problem ? nothing : widgetSlot(context, plots)}`;
}

const tools = (context: ModelContext): TemplateResult =>
  saveFigure(context, "diagnostics", () => {
    const { figures, design, model } = context;
    const saved = savedWidget(figures.widget("diagnostics"), `Diagnostics for ${design.response}`);
    if (model.method.name === "ols") return saved;
    // The chosen fit's equation is not that of these residuals.
    return { ...saved, model: `Least squares: ${design.model.formula}` };
  });

export const diagnostics: Section = {
  id: "diagnostics",
  title: "Diagnostics",
  // With no rows to spare, least squares leaves no residuals to check.
  applies: ({ design }) => !isWide(design),
  render,
  tools,
};
