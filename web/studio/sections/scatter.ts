/** The data, one predictor at a time. */
import { html, type TemplateResult } from "lit";
import type { PointsReply } from "../../data/replies/studio/points.ts";
import { menu } from "../../widgets/controls/controls.ts";
import { room, saveAsPng } from "../figures/room.ts";
import type { Bench, Section } from "./section.ts";

function render(bench: Bench): TemplateResult {
  const { work, change, design, figures, analysis } = bench;
  const fit = analysis.fit.reply;
  const wishes = [work.choices.plotted, fit?.names[fit.closest]];
  const plotted = wishes.map((name) => design.names.indexOf(name ?? "")).find((j) => j >= 0) ?? 0;
  const columns = [plotted, design.names.length];
  const after = analysis.ask<PointsReply>(
    "scatter",
    "studio.points",
    { columns },
    { ofDesign: true },
  );
  const names = design.names.map((name): [string, string] => [name, name]);
  const choose = (plotted: string): void => change({ plotted }, "plot");
  const feed = (): void => figures.scatter(design, plotted, after.reply?.columns ?? []);
  return html`<div class="row">
      <label>Plot ${design.response} against ${menu("Predictor to plot", names, design.names[plotted], choose)}</label>
      <span class="muted">This line ignores the other predictors.</span>
    </div>
    ${room(bench, { id: "scatter", widget: figures.widget("fit"), after, feed })}`;
}

export const scatter: Section = {
  id: "scatter",
  title: "One predictor at a time",
  label: "Picture",
  render,
  tools: (bench) => saveAsPng(bench, "scatter", bench.figures.widget("fit")),
};
