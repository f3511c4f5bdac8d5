import { html, nothing, type TemplateResult } from "lit";
import { withColumn } from "../../data/edits.ts";
import type { FitReply } from "../../data/replies/fit.ts";
import { axes } from "../../plot/axes.ts";
import { ring } from "../../plot/dots.ts";
import { DASH, digits, whole } from "../../plot/format.ts";
import type { Straight } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import { squares, sticks } from "../../plot/residuals.ts";
import { RequestController, type Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, readouts, toggle } from "../controls/controls.ts";
import { PointEditor } from "../point-editor/point-editor.ts";
import type { Handle } from "../point-editor/points.ts";
import { attributeName } from "../state/store.ts";
import styles from "./figure.css";
import { paintBands, paintHint, paintLine } from "./marks.ts";
import { type FitResult, resultOf } from "./result.ts";
import type { FitState } from "./state.ts";
import { sentenceFor, spokenFit, workingFor } from "./words.ts";
import { endsOf, handlesOf, lineThrough, paintYourLine } from "./your-line.ts";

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

export class FitFigure extends Figure<FitState, FitReply, FitResult> {
  private readonly scatter = this.plot({
    paint: (plot) => this.paint(plot),
    describe: () => `Scatter plot with a fitted line. ${this.spoken} ${this.editor.instructions}`,
  });
  private readonly editor: PointEditor = new PointEditor(
    this.host,
    this.scatter,
    () => this.handles,
  );
  private readonly points = this.editor.points;
  private readonly noise = new RequestController(this.host, this.host.backend);

  constructor(host: FigureHost<FitState, FitReply>) {
    super(host, styles);
  }

  options(): object {
    return {
      yours: this.yours,
      span: this.state.bands ? this.points.axes.x.domain : undefined,
      working: this.isOpen("working") || undefined,
    };
  }

  result({ reply }: Shown<FitReply>): FitResult {
    return resultOf(reply);
  }

  protected override get editsPoints(): boolean {
    return this.points.editable;
  }

  protected render(): TemplateResult {
    const noise = button("Add noise", () => this.addNoise(), !!this.shown?.reply.n);
    return html`<div class="row" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)} ${this.editsPoints ? this.control("noise", noise) : nothing}
        ${this.editor.buttons(this.control)}
      </div>
      ${this.scatter.element}
      <div class="row" part="toolbar">
        ${this.switch("residuals", "Residuals", "residual")}
        ${this.switch("squares", "Squares", "residual")}
        ${this.switch("yourLine", "Your line", "yours")}
        ${this.switch("bands", "Bands", "fit")}
        ${this.control("equation", this.equation())}
      </div>
      ${this.control("readouts", this.readouts())}`;
  }

  protected sentence(): string {
    const { shown } = this;
    return shown ? sentenceFor(shown, this.holdsDates(shown.sample.names[0])) : "";
  }

  protected override announcement(): string {
    return `${this.editor.selection} ${this.spoken}`;
  }

  protected override folds(): Fold[] {
    const render = (): TemplateResult => workingFor(this.shown?.reply ?? {});
    return [{ name: "working", label: "Show the working", render }];
  }

  private get spoken(): string {
    return this.shown ? spokenFit(this.shown) : "";
  }

  /** The ends of the reader's own line, while that is on. */
  private get yours(): number[] | undefined {
    const { yourLine, handles } = this.state;
    return yourLine ? endsOf(handles, this.points.axes) : undefined;
  }

  private get handles(): Handle[] {
    const { yours } = this;
    if (!yours) return [];
    return handlesOf(yours, this.points.axes, (handles, cause) => this.set({ handles }, cause));
  }

  private switch(name: Switch, title: string, hue: Hue): unknown {
    const turn = (on: boolean): void => this.set({ [name]: on });
    return this.control(attributeName(name), toggle(title, !!this.state[name], turn, hue));
  }

  private equation(): TemplateResult {
    const { reply, sample } = this.shown ?? {};
    return html`<p class="equation computed end" part="equation">
      ${sample?.response ?? "y"} = ${reply?.equation ?? DASH}
    </p>`;
  }

  private readouts(): TemplateResult {
    const { shown } = this;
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
    const { yours, sample } = this;
    axes(plot, this.points.axes);
    const { centre, slope, bands } = this.shown?.reply ?? {};
    const best = centre && slope != null ? { ...centre, slope } : undefined;
    plot.clipped(() => {
      if (bands) paintBands(plot, bands);
      if (yours) this.paintResiduals(plot, lineThrough(yours), "yours");
      else if (best) this.paintResiduals(plot, best, "residual");
    });
    this.editor.paint();
    if (best) paintLine(plot, best, this.freshness);
    if (centre && this.isOpen("working")) ring(plot, centre.x, centre.y, 7, "fit");
    if (yours) paintYourLine(plot, yours);
    if (sample) paintHint(plot, sample, this.state);
  }

  private paintResiduals(plot: Plot, line: Straight, hue: Hue): void {
    const { sample, state } = this;
    if (!sample) return;
    if (state.squares) squares(plot, sample.columns[0], sample.y, line, hue);
    if (state.residuals) sticks(plot, sample.columns[0], sample.y, line, hue);
  }

  private async addNoise(): Promise<void> {
    const { sample } = this;
    const { table, noiseSeed = 0 } = this.state;
    if (!sample) return;
    const [low, high] = this.points.axes.y.domain;
    const state = { sample, seed: noiseSeed, height: high - low };
    // If Python fails, the widget's own notice says why.
    const noisy = await this.noise
      .run("Adding noise", ({ call }) => call<Float64Array>({ view: "noise", state }))
      .catch(() => {});
    if (!noisy || table !== this.state.table) return;
    this.points.edit((before) => withColumn(before, sample.response, noisy));
    this.set({ noiseSeed: noiseSeed + 1 });
  }
}
