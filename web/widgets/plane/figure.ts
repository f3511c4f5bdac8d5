import { html, nothing, type TemplateResult } from "lit";
import type { PlaneReply } from "../../data/replies/plane.ts";
import type { Sample } from "../../data/sample.ts";
import { digits, plural, short } from "../../plot/format.ts";
import { arrowStep, type Drag, listen, listenToKeys } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { text } from "../../plot/text.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, nearestStop, readouts, slider, toggle } from "../controls/controls.ts";
import { Player } from "../controls/player.ts";
import { isSame } from "../state/store.ts";
import { type Angles, dragged, OPENING } from "./camera.ts";
import { columnMenus } from "./columns.ts";
import styles from "./figure.css";
import { paintScene } from "./paint.ts";
import { type PlaneResult, responsesOf, resultOf, slopesOf } from "./result.ts";
import { sceneOf } from "./scene.ts";
import { paintSlopes, slopesCaption } from "./slopes.ts";
import type { PlaneState } from "./state.ts";
import { correlationText, sentenceFor } from "./words.ts";

const EXAMPLES: [string, string][] = [
  ["two-features", "Made-up data"],
  ["penguins", "Penguins"],
  ["cholesterol", "Cholesterol"],
];
/** The stops crowd towards 1, where the wobble grows. */
const CORRELATIONS = [
  0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.96, 0.97, 0.98, 0.99,
];

export class PlaneFigure extends Figure<PlaneState, PlaneReply, PlaneResult> {
  private readonly box = this.plot({
    paint: (plot) => this.paint(plot),
    describe: () => this.description(),
  });
  private readonly slopes = this.plot({
    paint: (plot) => this.reply && paintSlopes(plot, this.reply, this.position),
    describe: () => `One slope against the other. ${this.reply ? slopesCaption(this.reply) : ""}`,
  });
  private readonly player: Player = new Player({
    element: this.box.element,
    step: () => this.position,
    last: () => this.sampleCount - 1,
    show: (step) => this.set({ sample: step + 1 }),
    requestUpdate: () => this.refresh(),
  });
  private loan?: { basis: unknown[]; sample: Sample };

  constructor(host: FigureHost<PlaneState, PlaneReply>) {
    super(host, styles);
    listen(this.box, {
      grab: (at) => this.turning(at),
      doubleTap: () => this.resetView(),
      hover: () => "grab",
    });
    listenToKeys(this.box, (event) => this.onKey(event));
    host.store.watch((_, cause) => cause !== "step" && this.player.pause());
  }

  override connect(): void {
    super.connect();
    this.player.connect();
  }

  override disconnect(): void {
    super.disconnect();
    this.player.disconnect();
  }

  /** The sample on show, counted from 0. */
  override get position(): number {
    return Math.min(this.state.sample ?? 1, this.sampleCount) - 1;
  }

  options({ truth }: Sample): object {
    const { correlation, lambda } = this.state;
    return { correlation: truth ? correlation : undefined, lam: lambda || undefined };
  }

  result({ reply }: Shown<PlaneReply>): PlaneResult {
    return resultOf(reply, this.position);
  }

  /** Made-up data is lent as it is on show: with its correlation, and in the present sample. */
  override lent(given: Sample): Sample | undefined {
    const { reply, position } = this;
    const isAsGiven = this.state.correlation === undefined && (this.state.sample ?? 1) === 1;
    if (!given.truth || isAsGiven) return given;
    if (!reply) return undefined;
    if (!reply.truth) return given;
    // A new λ brings a new reply with the same points, which must not outdate a cell's run.
    const basis = [given.y, reply.correlation, position];
    if (!this.loan || !isSame(this.loan.basis, basis)) {
      const columns = reply.points.predictors.map((values) => values.slice());
      const sample = { ...given, columns, y: responsesOf(reply, position) };
      this.loan = { basis, sample };
    }
    return this.loan.sample;
  }

  private get reply(): PlaneReply | undefined {
    return this.shown?.reply;
  }

  /** How many samples have points to show. Only made-up data has more than one. */
  private get sampleCount(): number {
    return this.reply?.rss.length ?? 1;
  }

  private get angles(): Angles {
    const { turn = OPENING.turn, tilt = OPENING.tilt } = this.state;
    return { turn, tilt };
  }

  protected render(): TemplateResult {
    const { reply } = this;
    const { residuals = true, others = true } = this.state;
    const hue = reply?.lam ? "ridge" : "fit";
    return html`<div class="row" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)}
        ${this.sampleCount > 1 ? this.control("sample", this.sampleButtons()) : nothing}
        <div class="row end">
          ${this.control(
            "residuals",
            toggle("Residuals", residuals, (on) => this.set({ residuals: on }), "residual"),
          )}
          ${this.control(
            "others",
            toggle("Other samples", others, (on) => this.set({ others: on }), hue),
          )}
        </div>
      </div>
      ${this.box.element}
      <div class="row sliders">
        ${reply?.truth ? this.control("correlation", this.correlationSlider(reply)) : nothing}
        ${reply ? this.control("lambda", this.lambdaSlider(reply)) : nothing}
      </div>
      ${reply ? this.control("readouts", this.readouts(reply)) : nothing}`;
  }

  protected sentence(): string {
    return this.reply ? sentenceFor(this.reply) : "";
  }

  protected override announcement(): string {
    return this.player.playing ? "" : `${this.planeInWords()} ${this.sentence()}`;
  }

  protected override folds(): Fold[] {
    const slopes = (): TemplateResult =>
      html`${this.slopes.element}<p class="computed">${this.reply && slopesCaption(this.reply)}</p>`;
    const columns = (): unknown => {
      const { sample, state } = this;
      if (!sample || !state.table) return nothing;
      const shown = [...sample.names, sample.response];
      return columnMenus(state.table, shown, (chosen) => this.set(chosen));
    };
    return [
      { name: "slopes", label: "The slopes", render: slopes },
      { name: "columns", label: "Columns", render: columns },
    ];
  }

  private sampleButtons(): TemplateResult {
    const { player } = this;
    const next = (): void => player.goTo((this.position + 1) % this.sampleCount);
    const { playing } = player;
    return html`${button("New sample", next)}
      ${button(playing ? "Pause" : "Play", () => (playing ? player.pause() : player.play()))}`;
  }

  private correlationSlider(reply: PlaneReply): TemplateResult {
    const { correlation = reply.correlation } = this.state;
    const stops = correlation < 0 ? CORRELATIONS.map((stop) => 0 - stop) : CORRELATIONS;
    return slider({
      label: "Correlation",
      last: stops.length - 1,
      stop: nearestStop(stops, correlation),
      set: (stop) => this.set({ correlation: stops[stop] }),
      text: correlationText(correlation),
    });
  }

  private lambdaSlider({ lambdas }: PlaneReply): TemplateResult {
    const { lambda = 0 } = this.state;
    return slider({
      label: "Ridge λ",
      last: lambdas.length - 1,
      stop: nearestStop(lambdas, lambda),
      set: (stop) => this.set({ lambda: lambdas[stop] }),
      text: lambda ? short(lambda) : "none",
      hue: "ridge",
    });
  }

  private readouts({ names, fitted, truth, r2 }: PlaneReply): TemplateResult {
    const slopes = slopesOf(fitted, this.position).map((slope, j): [string, string] => [
      `Slope of ${names[j]}${truth ? ` (truly ${short(truth.coef[j])})` : ""}`,
      digits(slope, 3),
    ]);
    return readouts([...slopes, ["R²", digits(r2[this.position], 3)]]);
  }

  private paint(plot: Plot): void {
    const { reply, angles } = this;
    if (!reply) return;
    const { residuals = true, others = true, selected } = this.state;
    const scene = sceneOf(reply, this.position, (name) => this.holdsDates(name));
    paintScene(plot, scene, { angles, residuals, others, selected });
    const count = this.sampleCount;
    const caption = this.position ? `Sample ${this.position + 1} of ${count}` : "Drag to turn";
    text(plot, caption, 0, plot.palette.fontSize / 2 + 2);
  }

  private planeInWords(): string {
    if (!this.reply) return "";
    const { names, fitted } = this.reply;
    const coef = slopesOf(fitted, this.position);
    const slopes = names.map((name, j) => `${short(coef[j])} along ${name}`).join(" and ");
    const { turn, tilt } = this.angles;
    return `The plane’s slopes are ${slopes}. It is turned by ${Math.round(turn)}°, and seen from ${Math.round(tilt)}° above.`;
  }

  private description(): string {
    if (!this.reply) return "A plane through points in three dimensions.";
    const { n, names, response } = this.reply;
    return `${plural(n, "point")} of ${response} against ${names.join(" and ")}, in three dimensions. ${this.planeInWords()} The arrow keys turn it, and Home turns it back.`;
  }

  private turning(from: Pixel): Drag {
    const { angles } = this;
    return { move: (to) => this.set(dragged(angles, { x: to.x - from.x, y: to.y - from.y })) };
  }

  private resetView(): void {
    this.set({ turn: undefined, tilt: undefined });
  }

  private onKey(event: KeyboardEvent): boolean {
    const step = arrowStep(event);
    if (step) this.set(dragged(this.angles, step));
    else if (event.key === "Home") this.resetView();
    else return false;
    return true;
  }
}
