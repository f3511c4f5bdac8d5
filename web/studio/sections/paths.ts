/** Under a penalty, how the coefficients shrink. */
import { html, type TemplateResult } from "lit";
import type { PathWidget } from "../../widgets/path/element.ts";
import { saveFigure } from "../figures/save.ts";
import { savedWidget, widgetSlot } from "../figures/widget-slot.ts";
import { isPenalized } from "../state/model.ts";
import type { ModelContext, Section } from "./section.ts";

function render(context: ModelContext): TemplateResult {
  const { design, figures, analysis } = context;
  const feed = (): void => figures.paths(design);
  return html`<p class="muted on-screen">How each coefficient shrinks as the penalty grows. The slider sets your model’s λ.</p>
    ${widgetSlot(context, { id: "paths", widget: figures.widget("path"), after: analysis.fit, feed })}`;
}

const TITLES: Record<string, string> = { cv: "Cross-validated error", stability: "Stability" };

const tools = (context: ModelContext): TemplateResult =>
  saveFigure(context, "paths", () => {
    const widget = context.figures.widget("path") as PathWidget;
    const title = TITLES[widget.plot ?? ""] ?? "Coefficient paths";
    return savedWidget(widget, `${title} for ${context.design.response}`);
  });

export const paths: Section = {
  id: "paths",
  title: "Paths",
  applies: ({ model, design }) =>
    isPenalized(model.method.name) && design.intercept && design.names.length > 1,
  render,
  tools,
};
