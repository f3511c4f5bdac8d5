/** The report's figures: the model along each predictor, and the widgets' plots. */
import { html, nothing, type TemplateResult } from "lit";
import type { PictureReply } from "../../data/replies/studio/picture.ts";
import { Plot } from "../../plot/plot.ts";
import type { Tools } from "../../runtime/requests.ts";
import type { Widget } from "../../widgets/base/widget.ts";
import type { PathWidget } from "../../widgets/path/element.ts";
import type { Figures } from "../figures/figures.ts";
import { sentenceOf } from "../figures/sentence.ts";
import type { Picture } from "../picture/element.ts";
import { paintScene } from "../picture/paint.ts";
import { Scene } from "../picture/scene.ts";
import { finding, reading, titleOf } from "../picture/words.ts";
import type { Analysis } from "../state/analysis.ts";
import type { ViewState } from "../state/view-state.ts";
import type { Work } from "../state/work.ts";
import { type Drawing, drawingOf, onWhite, plotDrawing, plotsIn, WIDTH } from "./drawing.ts";
import { shape } from "./svg.ts";

export interface Reported {
  work: Work;
  analysis: Analysis;
  figures: Figures;
  viewState: ViewState;
}

/** Resolves once something is so. */
export type Until = (isSo: () => boolean) => Promise<void>;

const [HEIGHT, SMALL_HEIGHT, GUTTER] = [380, 250, 24];
const MOST_SMALL = 8;

function figure({ marks, height }: Drawing, width: number, name: string, caption: unknown) {
  const size = { width, height, viewBox: `0 0 ${width} ${Math.ceil(height)}` };
  const svg = shape("svg", { ...size, role: "img", "aria-label": name }, marks);
  return html`<figure>${svg}<figcaption>${caption}</figcaption></figure>`;
}

/** The picture that is on the page, and smaller ones along the predictors that matter most. */
export async function pictures({ work, analysis }: Reported, { call }: Tools): Promise<unknown> {
  const shown = document.querySelector<Picture>("studio-picture");
  if (!shown) return nothing;
  const { palette, scene: first } = shown;
  const draw = (scene: Scene, width: number, height: number, notes?: string): TemplateResult => {
    const paint = (plot: Plot): void => paintScene(plot, scene);
    const plot = new Plot(palette, { paint, describe: () => "" });
    const drawing = onWhite(shown, () => plotDrawing(plot, width, height));
    const caption = html`${finding(scene, scene === first)} <span class="muted">${notes}</span>`;
    return figure(drawing, width, titleOf(scene), caption);
  };
  const main = draw(first, WIDTH, HEIGHT, reading(first));
  const { leading = [], is_added, plotted: shownName } = first.reply;
  const others = leading.filter((name) => is_added || name !== shownName).slice(0, MOST_SMALL);
  const small: TemplateResult[] = [];
  for (const plotted of others) {
    const state = { ...analysis.chosen, plotted, by: work.choices.viewpoint?.by };
    const reply = await call<PictureReply>({ view: "studio.picture", state });
    small.push(draw(new Scene(reply, work.table.columns), (WIDTH - GUTTER) / 2, SMALL_HEIGHT));
  }
  const areAll = (analysis.design?.predictors.length ?? 0) <= MOST_SMALL + 1;
  const which = areAll ? "each other predictor" : "the other predictors with the largest effects";
  const more = html`<div class="pair">${small}</div>
    <p class="muted">The model along ${which}, with the rest at their medians or baselines.</p>`;
  return [main, small.length ? more : nothing];
}

export async function widgetFigure(widget: Widget, name: string, until: Until): Promise<unknown> {
  if (!widget.isConnected) return nothing;
  // Otherwise it would wait to be scrolled to.
  widget.load = "eager";
  await widget.updateComplete;
  const isDrawn = (): boolean => widget.status === "live" && !!plotsIn(widget).length;
  await until(
    () => !widget.isConnected || widget.status === "failed" || (isDrawn() && !widget.stale),
  );
  if (!widget.isConnected || !isDrawn())
    return html`<p class="muted">${name} could not be drawn.</p>`;
  return figure(
    onWhite(widget, () => drawingOf(widget)),
    WIDTH,
    name,
    sentenceOf(widget),
  );
}

/** The figure is turned to each picture, and then back to the reader's. */
export async function pathFigures(widget: PathWidget, until: Until): Promise<unknown[]> {
  const { plot } = widget;
  const figures: unknown[] = [];
  try {
    for (const [picture, name] of Object.entries({
      paths: "The paths",
      cv: "The cross-validation",
    })) {
      widget.plot = picture;
      figures.push(await widgetFigure(widget, name, until));
    }
    return figures;
  } finally {
    widget.plot = plot;
  }
}
