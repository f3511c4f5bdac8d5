/** Under a penalty, how the coefficients shrink. */
import { html, type TemplateResult } from "lit";
import { room, saveAsPng } from "../figures/room.ts";
import { isPenalized } from "../state/model.ts";
import type { Bench, Section } from "./section.ts";

function render(bench: Bench): TemplateResult {
  const { design, figures, analysis } = bench;
  const feed = (): void => figures.paths(design);
  return html`<p class="muted">How each coefficient shrinks as the penalty grows. The slider sets your model’s λ.</p>
    ${room(bench, { id: "paths", widget: figures.widget("path"), after: analysis.fit, feed })}`;
}

export const paths: Section = {
  id: "paths",
  title: "Paths",
  applies: ({ model, design }) =>
    isPenalized(model.method.name) && design.intercept && design.names.length > 1,
  render,
  tools: (bench) => saveAsPng(bench, "paths", bench.figures.widget("path")),
};
