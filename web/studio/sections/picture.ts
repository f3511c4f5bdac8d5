/** The model drawn over the data, one predictor at a time. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { GrowingPath } from "../../data/replies/path.ts";
import type { PictureReply } from "../../data/replies/studio/picture.ts";
import { whole } from "../../plot/format.ts";
import { menu, toggle } from "../../widgets/controls/controls.ts";
import { growingSentence } from "../../widgets/path/growing.ts";
import { result } from "../controls/layout.ts";
import { saveFigure } from "../figures/save.ts";
import type { Picture } from "../picture/element.ts";
import { Scene } from "../picture/scene.ts";
import { finding, reading, titleOf } from "../picture/words.ts";
import { isWide } from "../state/description.ts";
import { cellText, labelOf, type Viewpoint } from "../state/work.ts";
import { tooFewRows } from "./findings.ts";
import type { ModelContext, Section } from "./section.ts";

const scenes = new WeakMap<PictureReply, Scene>();

const named = (names: string[]): [string, string][] => names.map((name) => [name, name]);

function controls(context: ModelContext, reply?: PictureReply): TemplateResult {
  const { work, change, design, model } = context;
  const { viewpoint = {} } = work.choices;
  const look = (part: Viewpoint): void => change({ viewpoint: { ...viewpoint, ...part } }, "plot");
  const canAdd = model.method.name === "ols" && design.names.length > 1;
  const isAdded = canAdd && !!viewpoint.added;
  const names = isAdded ? design.names : design.predictors.map(({ name }) => name);
  const plotted = [work.choices.plotted, reply?.plotted].find((name) => names.includes(name ?? ""));
  const plot = (plotted: string): void => change({ plotted }, "plot");
  // Thousands of options are not gone through again at every click elsewhere.
  const predictors = guard([design, isAdded, plotted], () =>
    menu("Predictor to plot", named(names), plotted ?? "", plot),
  );
  const { companions = [], by = "", is_transformed } = reply ?? {};
  const groups = menu("Colour by", [["", "nothing"], ...named(companions)], by, (by) =>
    look({ by }),
  );
  return html`<div class="row">
    ${names.length > 1 ? html`<label>Against ${predictors}</label>` : nothing}
    ${companions.length ? html`<label>by ${groups}</label>` : nothing}
    ${is_transformed ? toggle("Plain axes", !!viewpoint.plainAxes, (plainAxes) => look({ plainAxes })) : nothing}
    ${canAdd ? toggle("Added-variable plot", isAdded, (added) => look({ added })) : nothing}
  </div>`;
}

function figure(
  { work, selection, design, model }: ModelContext,
  reply: PictureReply,
): TemplateResult {
  const scene = scenes.get(reply) ?? new Scene(reply, work.table.columns);
  scenes.set(reply, scene);
  const label = labelOf(work);
  const nameOf = (row: number): string =>
    (label && cellText(label, row)) || `Row ${whole(row + 1)}`;
  const select = (row: number | null): void => selection.select(row);
  // Every point is then on the line, which would look like a triumph.
  const warning = model.method.name === "ols" && isWide(design) ? tooFewRows(design) : nothing;
  return html`<figure>
    <studio-picture .nameOf=${nameOf} .select=${select} .scene=${scene} .selected=${selection.selected}></studio-picture>
    <figcaption>${warning} ${finding(scene)} <span class="muted">${reading(scene)}</span></figcaption>
  </figure>`;
}

const growth = ({ design: { names } }: ModelContext, path: GrowingPath): TemplateResult =>
  html`<div class="row"><span class="muted">The fit will be a point on this path.</span></div>
    <figure>
      <studio-growing-path .path=${path} .names=${names}></studio-growing-path>
      <figcaption>${growingSentence(path, names)}</figcaption>
    </figure>`;

function render(context: ModelContext): TemplateResult {
  if (context.analysis.growing) return growth(context, context.analysis.growing);
  const { plotted, viewpoint: { by, added, plainAxes } = {} } = context.work.choices;
  const options = { plotted, by, added, plain_axes: plainAxes };
  const outcome = context.analysis.ask<PictureReply>("picture", "studio.picture", options);
  return html`${controls(context, outcome.reply)} ${result(outcome, (reply) => figure(context, reply))}`;
}

const save = (context: ModelContext): TemplateResult =>
  saveFigure(context, "fit", () => {
    const figure = document.querySelector<Picture>("studio-picture");
    if (!figure) throw new Error("There is no picture on show.");
    const { scene } = figure;
    return { figure, title: titleOf(scene), notes: `${finding(scene, false)} ${reading(scene)}` };
  });

export const picture: Section = {
  id: "picture",
  title: "The fit",
  render,
  tools: (context) => (context.analysis.growing ? nothing : save(context)),
};
