import { html, nothing, type TemplateResult } from "lit";
import { withColumn } from "../../data/edits.ts";
import type { FitReply } from "../../data/replies/fit.ts";
import { axes } from "../../plot/axes.ts";
import { isOutside } from "../../plot/domain.ts";
import { ring } from "../../plot/dots.ts";
import type { Straight } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import { squares, sticks } from "../../plot/residuals.ts";
import { plotted, unplotted } from "../../plot/scales.ts";
import { RequestController, type Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, toggle } from "../controls/controls.ts";
import { deferred } from "../controls/deferred.ts";
import editorStyles from "../point-editor/editor.css";
import { PointEditor } from "../point-editor/point-editor.ts";
import { isHeld } from "../point-editor/state.ts";
import { wordsIn } from "../state/settings.ts";
import styles from "./figure.css";
import { FullScreen } from "./full-screen.ts";
import { type FittedLine, linesOf, straightOf } from "./lines.ts";
import { paintBands, paintHint, paintLine } from "./marks.ts";
import { equationsFor, readoutsFor, tableFor, uncertaintyFor } from "./numbers.ts";
import { type FitResult, resultOf } from "./result.ts";
import type { FitState } from "./state.ts";
import { sentenceFor, spokenFit } from "./words.ts";
import { workingFor } from "./working.ts";
import { YourLine } from "./your-line.ts";

const EXAMPLES: [string, string][] = [
  ["empty", "Empty"],
  ["few", "A few points"],
  ["line", "A noisy line"],
  ["anscombe-1", "Anscombe 1"],
  ["anscombe-2", "Anscombe 2"],
  ["anscombe-3", "Anscombe 3"],
  ["anscombe-4", "Anscombe 4"],
  ["penguins", "Penguins"],
  ["penguin-bills", "Simpson’s paradox"],
];

export class FitFigure extends Figure<FitState, FitReply, FitResult> {
  private readonly scatter = this.plot({
    paint: (plot) => this.paint(plot),
    describe: () => `Scatter plot with a line. ${this.spoken} ${this.editor.instructions}`,
  });
  private readonly editor: PointEditor = new PointEditor(
    this.host,
    this.scatter,
    () => this.yours?.handles((handles, cause) => this.set({ handles }, cause)) ?? [],
  );
  private readonly points = this.editor.points;
  private readonly requests = new RequestController(this.host, this.host.backend);
  private readonly noise = new RequestController(this.host, this.host.backendInUse);
  private readonly fullScreen = new FullScreen(this.host);

  private readonly forPanels = {
    store: this.host.store,
    root: this.host.root,
    requestUpdate: this.host.requestUpdate,
    editor: this.editor,
    control: this.control,
    requests: this.requests,
    addNoise: () => this.addNoise(),
  };
  private readonly optionsPanel = deferred(
    async () => new (await import("./options.ts")).OptionsPanel(this.forPanels),
    () => this.refresh(),
  );
  private readonly pointsPanel = deferred(
    async () => new (await import("./points-panel.ts")).PointsPanel(this.forPanels),
    () => this.refresh(),
  );

  constructor(host: FigureHost<FitState, FitReply>) {
    super(host, editorStyles + styles);
  }

  options(): object {
    const { bands, uncertainty, origin, logX, logY, robust } = this.state;
    const { x } = this.points.axes;
    return {
      yours: this.yours?.plotted,
      span: bands ? x.domain.map((end) => plotted(x, end)) : undefined,
      working: this.isOpen("working") || undefined,
      uncertainty: uncertainty || undefined,
      origin: origin || undefined,
      log_x: logX || undefined,
      log_y: logY || undefined,
      robust: robust ? wordsIn(robust) : undefined,
    };
  }

  result({ reply }: Shown<FitReply>): FitResult {
    return resultOf(reply);
  }

  protected render(): TemplateResult {
    return html`<div class="row toolbar" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)} <span class="gap"></span>
        ${this.control("clear", this.editor.button("clear"))}
        ${this.control("full-screen", this.fullScreen.button())}
      </div>
      ${this.editor.render(["remove"], this.control)}
      <div class="caption">
        <div class="equations computed">${this.control("equation", this.equations())}</div>
        <div class="row" part="toolbar">
          ${this.switch("residuals", "Residuals")} ${this.switch("squares", "Squares")}
          ${this.control("guess", this.guessButton())}
        </div>
      </div>
      ${this.control("readouts", this.readouts())}`;
  }

  protected sentence(): string {
    const { shown } = this;
    return shown ? sentenceFor(shown, this.state, this.holdsDates(shown.sample.names[0])) : "";
  }

  protected override announcement(): string {
    return `${this.editor.selection} ${this.spoken}`;
  }

  protected override folds(): Fold[] {
    const working = (): TemplateResult => workingFor(this.shown?.reply ?? {}, this.state);
    const points = { name: "points", label: "Points", render: this.pointsPanel };
    return [
      { name: "options", label: "Options", render: this.optionsPanel },
      // Whoever describes a table has its rows.
      ...(this.state.table?.described ? [] : [points]),
      { name: "working", label: "Show the working", render: working },
    ];
  }

  protected override chooseExample(name: string): void {
    super.chooseExample(name);
    if (name === "penguin-bills") this.set({ group: "species" }, "amend");
  }

  private get spoken(): string {
    return this.shown ? spokenFit(this.shown, this.state) : "";
  }

  private get yours(): YourLine | undefined {
    const { state } = this;
    if (!state.yourLine && !state.guess) return undefined;
    return new YourLine(state.handles, this.points.axes, isHeld(state));
  }

  /** The reply, unless it is to stay hidden, or was for axes of another kind. */
  private get revealed(): FitReply | undefined {
    const { guess, logX = false, logY = false } = this.state;
    const shown = this.shown as Shown<FitReply, { log_x?: true; log_y?: true }> | undefined;
    const suits = logX === !!shown?.log_x && logY === !!shown?.log_y;
    return suits && !guess ? shown?.reply : undefined;
  }

  private get lines(): FittedLine[] {
    const { revealed } = this;
    return revealed ? linesOf(revealed, this.state.group, this.points.cloud?.groupNames) : [];
  }

  private switch(name: "residuals" | "squares", title: string): unknown {
    const turn = (on: boolean): void => this.set({ [name]: on });
    return this.control(name, toggle(title, !!this.state[name], turn, "residual"));
  }

  /** One button goes round: guess, reveal, and put the guess away. */
  private guessButton(): unknown {
    const { guess, yourLine } = this.state;
    if (!guess && !this.shows("your-line")) return nothing;
    const [title, next]: [string, FitState] = guess
      ? ["Reveal", { guess: false, yourLine: true }]
      : yourLine
        ? ["Hide your line", { yourLine: false }]
        : ["Guess the line", { guess: true, handles: undefined }];
    return html`<span class="guess ${guess ? "waiting" : ""}">${button(title, () => this.set(next))}</span>`;
  }

  private equations(): TemplateResult {
    const { reply = {}, sample } = this.shown ?? {};
    return equationsFor(reply, sample?.response ?? "y", !!this.state.guess);
  }

  private readouts(): TemplateResult {
    const { shown, lines } = this;
    const { guess, uncertainty } = this.state;
    const reply = shown?.reply ?? {};
    const slope = shown && this.holdsDates(shown.sample.names[0]) ? "Slope per day" : "Slope";
    return html`${lines.length > 1 ? tableFor(lines, slope) : readoutsFor(reply, slope, this.state)}
      ${uncertainty && !guess ? uncertaintyFor(reply) : nothing}`;
  }

  private paint(plot: Plot): void {
    const { yours, revealed, points } = this;
    const layout = points.axes;
    axes(plot, layout);
    const best = revealed && straightOf(revealed);
    plot.clipped(() => {
      if (revealed?.bands) paintBands(plot, revealed.bands);
      if (yours) this.paintResiduals(plot, yours.straight, "yours");
      else if (best) this.paintResiduals(plot, best, "residual");
    });
    this.editor.paint();
    for (const line of this.lines) paintLine(plot, line, this.freshness);
    if (revealed?.through && this.isOpen("working")) {
      const { x, y } = revealed.through;
      ring(plot, unplotted(plot.x, x), unplotted(plot.y, y), 7, "fit");
    }
    yours?.paint(plot);
    if (points.cloud) paintHint(plot, points.cloud, layout.x.label ?? "", this.state);
  }

  private paintResiduals(plot: Plot, line: Straight, hue: Hue): void {
    const { cloud } = this.points;
    if (!cloud) return;
    if (this.state.squares) squares(plot, cloud.xs, cloud.ys, line, hue);
    if (this.state.residuals) sticks(plot, cloud.xs, cloud.ys, line, hue);
  }

  /** The noise is even on the plot, so on a log axis it is added to the logarithms. */
  private async addNoise(): Promise<void> {
    const { sample, points } = this;
    const { table, noiseSeed = 0 } = this.state;
    if (!sample || !points.cloud) return;
    const { y: axis } = points.axes;
    const [low, high] = axis.domain.map((end) => plotted(axis, end));
    const y = points.cloud.ys.map((value) => plotted(axis, value));
    const state = { sample: { ...sample, y }, seed: noiseSeed, height: high - low };
    // If Python fails, the widget's own notice says why.
    const noisy = await this.noise
      .run("Adding noise", ({ call }) => call<ArrayLike<number>>({ view: "noise", state }))
      .catch(() => {});
    if (!noisy || table !== this.state.table) return;
    const values = sample.y.map((old, row) =>
      Number.isNaN(y[row]) ? old : unplotted(axis, noisy[row]),
    );
    points.edit((before) => withColumn(before, sample.response, values));
    if (values.some((value) => isOutside(axis.domain, value))) points.refit();
    this.set({ noiseSeed: noiseSeed + 1 });
  }
}
