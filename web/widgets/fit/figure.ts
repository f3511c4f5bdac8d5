import { html, nothing, type TemplateResult } from "lit";
import { withColumn } from "../../data/edits.ts";
import type { FitReply } from "../../data/replies/fit.ts";
import { axes } from "../../plot/axes.ts";
import { ring } from "../../plot/dots.ts";
import { DASH, digits, whole } from "../../plot/format.ts";
import { band, curve, DASHED, heightAt, type Straight, straight } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import { MOST_SQUARES, squares, sticks } from "../../plot/residuals.ts";
import { label, text, textWidth } from "../../plot/text.ts";
import { RequestController } from "../../runtime/requests.ts";
import { isOn } from "../base/attributes.ts";
import { Figure, type Fold } from "../base/figure.ts";
import { button, readouts, toggle } from "../controls/controls.ts";
import { PointEditor } from "../point-editor/point-editor.ts";
import type { FitWidget } from "./element.ts";
import styles from "./figure.css";
import { sentenceFor, spokenFit, workingFor } from "./words.ts";
import { YourLine } from "./your-line.ts";

const EXAMPLES: [string, string][] = [
  ["empty", "Empty"],
  ["line", "A noisy line"],
  ["anscombe-1", "Anscombe 1"],
  ["anscombe-2", "Anscombe 2"],
  ["anscombe-3", "Anscombe 3"],
  ["anscombe-4", "Anscombe 4"],
  ["penguins", "Penguins"],
];

type Switch = "residuals" | "squares" | "yourLine" | "bands";

export class FitFigure extends Figure<FitWidget> {
  private readonly scatter = this.plot({
    paint: (plot) => this.paint(plot),
    describe: () => `Scatter plot with a fitted line. ${this.spoken} ${this.editor.instructions}`,
  });
  private readonly editor: PointEditor = new PointEditor(
    this,
    this.scatter,
    () => this.yours?.handles ?? [],
  );
  private yourLine?: YourLine;
  private readonly requests = new RequestController(this.widget, () => this.widget.backend);
  private noiseSeed = 0;

  constructor(widget: FitWidget) {
    super(widget, styles, "fitscope/methods/line.py");
  }

  override options(): object {
    return {
      yours: this.yours?.ends,
      span: isOn(this.widget.bands) ? this.editor.axes.x.domain : undefined,
      working: this.openFold === "working" || undefined,
    };
  }

  protected render(): TemplateResult {
    const { widget } = this;
    const noise = button("Add noise", () => this.addNoise(), !!widget.shown?.reply.n);
    const option = (name: string, title: string, property: Switch, hue: Hue): unknown =>
      this.control(
        name,
        toggle(title, isOn(widget[property]), (on) => (widget[property] = on), hue),
      );
    return html`<div class="row" part="toolbar">
        ${this.examples(EXAMPLES)} ${widget.editable ? this.control("noise", noise) : nothing}
        ${this.editor.buttons()}
      </div>
      ${this.scatter.element}
      <div class="row" part="toolbar">
        ${option("residuals", "Residuals", "residuals", "residual")}
        ${option("squares", "Squares", "squares", "residual")}
        ${option("your-line", "Your line", "yourLine", "yours")}
        ${option("bands", "Bands", "bands", "fit")}
        ${this.control("equation", this.equation())}
      </div>
      ${this.control("readouts", this.readouts())}`;
  }

  protected sentence(): string {
    const { shown } = this.widget;
    return shown ? sentenceFor(shown, this.holdsDates(shown.sample.names[0])) : "";
  }

  protected override announcement(): string {
    return `${this.editor.selection} ${this.spoken}`;
  }

  protected override folds(): Fold[] {
    const render = (): TemplateResult => workingFor(this.widget.shown?.reply ?? {});
    return [{ name: "working", label: "Show the working", render }];
  }

  private get spoken(): string {
    return this.widget.shown ? spokenFit(this.widget.shown) : "";
  }

  /** It starts again whenever the axes do, so that its handles are always in sight. */
  private get yours(): YourLine | undefined {
    if (!isOn(this.widget.yourLine)) return undefined;
    const { x, y } = this.editor.axes;
    if (`${this.yourLine?.xDomain}` !== `${x.domain}`) {
      this.yourLine = new YourLine(x.domain, y.domain, () => this.refresh());
    }
    return this.yourLine;
  }

  private equation(): TemplateResult {
    const { reply, sample } = this.widget.shown ?? {};
    return html`<p class="equation computed end" part="equation">
      ${sample?.response ?? "y"} = ${reply?.equation ?? DASH}
    </p>`;
  }

  private readouts(): TemplateResult {
    const { shown } = this.widget;
    const reply: Partial<FitReply> = shown?.reply ?? {};
    const dates = shown && this.holdsDates(shown.sample.names[0]);
    return readouts([
      [dates ? "Slope per day" : "Slope", digits(reply.slope)],
      ["Intercept", digits(reply.intercept)],
      ["R²", digits(reply.r2, 3)],
      ["RSS", digits(reply.rss)],
      ["n", reply.n === undefined ? DASH : whole(reply.n)],
    ]);
  }

  private paint(plot: Plot): void {
    const { widget, yours } = this;
    axes(plot, this.editor.axes);
    const { centre, slope, bands } = widget.shown?.reply ?? {};
    const best = centre && slope != null ? { ...centre, slope } : undefined;
    plot.clipped(() => {
      if (bands) this.paintBands(plot, bands);
      const measured = yours?.line ?? best;
      if (measured) this.paintResiduals(plot, measured, yours ? "yours" : "residual");
    });
    this.editor.paint();
    if (best) this.paintLine(plot, best);
    if (centre && this.openFold === "working") ring(plot, centre.x, centre.y, 7, "fit");
    yours?.paint(plot);
    this.paintHint(plot);
  }

  private paintLine(plot: Plot, line: Straight): void {
    const alpha = this.widget.faded ? 0.3 : 1;
    plot.clipped(() => straight(plot, line, { hue: "fit", width: 2.5, alpha }));
    // The label goes as far right as the line stays in sight.
    const [[left, right], [low, high]] = [plot.x.domain(), plot.y.domain()];
    const exit = line.x + ((line.slope > 0 ? high : low) - line.y) / line.slope;
    const x = Math.min(right, line.slope ? exit : right) - (right - left) / 50;
    const lift = line.slope < 0 ? -13 : 13;
    const y = heightAt(line, x);
    if (x > left && y > low && y < high) {
      label(plot, "least squares", x, y, { hue: "fit", align: "right", lift });
    }
  }

  private paintBands(plot: Plot, { x, confidence, prediction }: Required<FitReply>["bands"]): void {
    band(plot, x, [prediction.lower, prediction.upper], "fit", 0.06);
    band(plot, x, [confidence.lower, confidence.upper], "fit", 0.18);
    for (const edge of [prediction.lower, prediction.upper])
      curve(plot, x, edge, { hue: "fit", width: 1, alpha: 0.6, dash: DASHED });
    const style = { hue: "fit", bold: false, align: "left" } as const;
    const [near, far] = [2, Math.floor(x.length * 0.55)];
    const below = { ...style, lift: -10 };
    const rising = confidence.lower[far] > confidence.lower[near];
    const side = rising ? "lower" : "upper";
    label(plot, "95% prediction", x[far], prediction[side][far], rising ? below : style);
    label(plot, "95% confidence", x[near], confidence[side][near], rising ? below : style);
  }

  private paintResiduals(plot: Plot, line: Straight, hue: Hue): void {
    const { sample } = this.widget;
    if (!sample) return;
    if (isOn(this.widget.squares)) squares(plot, sample.columns[0], sample.y, line, hue);
    if (isOn(this.widget.residuals)) sticks(plot, sample.columns[0], sample.y, line, hue);
  }

  private paintHint(plot: Plot): void {
    const { sample, editable } = this.widget;
    const { left, right, top, bottom } = plot.area;
    const count = sample?.y.length;
    const verb = matchMedia("(pointer: coarse)").matches ? "tap" : "click";
    if (count === 0 && editable) {
      const invitation = `${verb === "tap" ? "Tap" : "Click"} anywhere to add a point`;
      const style = { align: "center", size: 1.35, halo: true } as const;
      text(plot, invitation, (left + right) / 2, top + 0.4 * (bottom - top), style);
    } else if (count && count > MOST_SQUARES && isOn(this.widget.squares)) {
      text(plot, "Only a selection of the squares is drawn", left + 6, top + 10, { halo: true });
    } else if (count && editable && (count < 6 || this.editor.selected !== undefined)) {
      // Beside the axis's name if there is room, where it can hide no point.
      const hint = `Drag to move · double-${verb} to remove`;
      const fits = textWidth(plot, `${hint}    ${sample.names[0]} →`) < plot.width - left;
      const y = fits ? plot.height - plot.palette.fontSize / 2 - 2 : top + 10;
      text(plot, hint, left, y, { halo: true });
    }
  }

  private async addNoise(): Promise<void> {
    const { table, sample } = this.widget;
    if (!sample) return;
    const [low, high] = this.editor.axes.y.domain;
    const state = { sample, seed: this.noiseSeed++, height: high - low };
    // If Python fails, the widget's own notice says why.
    const noisy = await this.requests
      .run("Adding noise", ({ call }) => call<Float64Array>({ view: "noise", state }))
      .catch(() => {});
    if (noisy && table === this.widget.table) {
      this.editor.edit((before) => withColumn(before, sample.response, noisy));
    }
  }
}
