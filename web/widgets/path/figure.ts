import { html, nothing, type TemplateResult } from "lit";
import type { PathReply } from "../../data/replies/path.ts";
import type { ZerosReply } from "../../data/replies/zeros.ts";
import { short } from "../../plot/format.ts";
import { listen } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import type { ViewRequest } from "../base/query.ts";
import { button, menu, slider, toggle } from "../controls/controls.ts";
import { deferred } from "../controls/deferred.ts";
import { readNumber } from "../controls/typed-number.ts";
import { Bars, type Highlight } from "./bars.ts";
import { CoefficientPlot } from "./coefficient-plot.ts";
import styles from "./figure.css";
import { stopNearest } from "./lambda-axis.ts";
import { METHODS, type Method } from "./methods.ts";
import { type PathResult, resultOf } from "./result.ts";
import { Scene } from "./scene.ts";
import type { PathState } from "./state.ts";
import { paintValidation } from "./validation-plot.ts";
import { lambdaText, sentenceFor } from "./words.ts";
import { zerosRequest } from "./zeros-request.ts";

const EXAMPLES: [string, string][] = [
  ["sparse", "Six features, three real"],
  ["diabetes", "Diabetes"],
];

/** The mix slider's stops are twentieths, from 1/20 to 1. */
const MIX_STOPS = 20;
const MIX_REST_MS = 250;

export class PathFigure extends Figure<PathState, PathReply, PathResult> {
  private latest?: Scene;
  private readonly highlight: Highlight & { feature?: number } = {
    set: (feature) => {
      if (feature !== this.highlight.feature) this.refresh();
      this.highlight.feature = feature;
    },
  };
  private readonly bars = new Bars(this.highlight, () => this.refresh());
  private readonly paths = METHODS.map((method) => this.pathPlot(method));
  private readonly validation = this.plot({
    paint: (plot) => this.scene && paintValidation(plot, this.scene, this.position),
    describe: () => `Cross-validated error against λ. ${this.advice}`,
  });
  private readonly objectives = deferred(
    async () => {
      const { objectives } = await import("./objective.ts");
      return { render: () => this.scene && objectives(this.scene, this.position) };
    },
    () => this.refresh(),
  );
  private readonly whyZeros = deferred(
    async () =>
      new (await import("./why-zeros.ts")).WhyZeros({
        store: this.host.store,
        query: this.host.answers.panel<ZerosReply>("zeros"),
        scene: () => this.scene,
        plot: (options) => this.plot(options),
      }),
    () => this.refresh(),
  );
  /** What was typed for λ and refused, why, and the λ that was in the box before. */
  private typo?: { text: string; why: string; over: string };
  /** Runs while the mix slider is moving. */
  private mixing?: ReturnType<typeof setTimeout>;

  constructor(host: FigureHost<PathState, PathReply>) {
    super(host, styles);
    this.scrubbable(this.validation);
  }

  /** The slider's stop. While Python works on a typed λ, it is the nearest one above. */
  override get position(): number {
    if (!this.shown) return 0;
    const { lambdas, start } = this.shown.reply;
    const { lambda = start } = this.state;
    const stop = lambdas.findIndex((value) => value >= lambda);
    return stop < 0 ? lambdas.length - 1 : stop;
  }

  override reconcile(): void {
    const { lambda } = this.state;
    if (lambda !== undefined && this.shown?.reply.lambdas.includes(lambda) === false) {
      this.set({ typed: lambda }, "given");
    }
  }

  options(): object {
    const { mix, typed, validate, table } = this.state;
    // An example's cross-validation is quick, or already paid for in its preview.
    const unwanted = !this.shows("cv") && !table?.example;
    const chosen = validate === "ridge" ? validate : undefined;
    return {
      standardize: this.standardizes && undefined,
      mix: mix === 1 ? undefined : mix,
      typed,
      // Ten more elastic nets would not fit in a frame, so they wait until the slider rests.
      validate: unwanted || this.mixing ? "none" : chosen,
    };
  }

  override panelRequests(): ViewRequest[] {
    const { shown } = this;
    if (!shown || shown.sample.names.length < 2 || !this.isOpen("zeros")) return [];
    return [zerosRequest(shown, this.position, this.state)];
  }

  result(shown: Shown<PathReply>): PathResult {
    return resultOf(shown, this.position);
  }

  protected render(): TemplateResult {
    const { scene } = this;
    const standardize = toggle("Standardize", this.standardizes, (on) =>
      this.set({ standardize: on }),
    );
    return html`<div class="row" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)} ${this.control("standardize", standardize)}
      </div>
      <div class="plots paths">${this.paths.map((plot) => plot.element)}</div>
      ${this.control("lambda", this.lambdaControls())}
      <div class="lower">
        ${this.control("bars", scene ? this.bars.render(scene, this.position) : html`<div></div>`)}
        ${this.control("cv", this.validationPanel())}
      </div>`;
  }

  protected sentence(): string {
    return this.scene ? sentenceFor(this.scene, this.position) : "";
  }

  protected override folds(): Fold[] {
    const objective = (): unknown =>
      html`${this.control("mix", this.mixSlider())}${this.objectives()}`;
    return [
      { name: "zeros", label: "Why lasso gives zeros", render: this.whyZeros },
      { name: "objective", label: "Objective and elastic net", render: objective },
    ];
  }

  private get scene(): Scene | undefined {
    const { shown } = this;
    if (shown !== this.latest?.shown) {
      this.latest = shown && new Scene(shown);
      this.highlight.feature = undefined;
    }
    return this.latest;
  }

  private get standardizes(): boolean {
    return this.state.standardize ?? this.state.table?.example !== "sparse";
  }

  private get advice(): string {
    const cv = this.scene?.reply.cv;
    if (!cv) return "";
    return `It is least at λ = ${short(cv.lambda_min)}, and within one standard error of that up to λ = ${short(cv.lambda_1se)}.`;
  }

  private moveTo(stop: number): void {
    this.setLambda(this.scene?.reply.lambdas[stop]);
  }

  private setLambda(lambda?: number): void {
    if (this.typo) this.refresh();
    this.typo = undefined;
    this.set({ lambda });
  }

  private pathPlot(method: Method): Plot {
    const plot = this.plot({
      paint: () => this.scene && painter.paint(this.scene, this.position, this.highlight.feature),
      describe: () =>
        `${this.scene?.title(method) ?? method} coefficients against λ. ${this.sentence()}`,
    });
    const painter = new CoefficientPlot(plot, method);
    this.scrubbable(plot, (scene, at, reach) => painter.featureAt(scene, at, reach));
    return plot;
  }

  private scrubbable(plot: Plot, featureAt?: CoefficientPlot["featureAt"]): void {
    const scrub = ({ x }: Pixel): void =>
      this.scene && this.moveTo(stopNearest(plot, this.scene.reply, x));
    listen(plot, {
      scrub,
      hover: (at, reach) => {
        this.highlight.set(at && this.scene && featureAt?.(this.scene, at, reach));
        return "ew-resize";
      },
    });
  }

  private lambdaControls(): TemplateResult {
    const stop = this.position;
    const lambdas = this.scene?.reply.lambdas ?? [0];
    if (this.typo?.over !== this.lambdaInBox) this.typo = undefined;
    const note = lambdas[stop] === 0 && this.scene ? "least squares" : nothing;
    const text = lambdaText(lambdas[stop]);
    return html`<div class="row lambda">
      ${slider({ label: "λ", last: lambdas.length - 1, stop, text, width: 0, set: (to) => this.moveTo(to) })}
      <input
        type="text"
        inputmode="decimal"
        aria-label="Type a λ"
        aria-invalid=${!!this.typo}
        aria-describedby="lambda-note"
        .value=${this.typo?.text ?? this.lambdaInBox}
        @change=${this.onTyped}
      />
      <span id="lambda-note" class="muted">${this.typo?.why ?? note}</span>
    </div>`;
  }

  private get lambdaInBox(): string {
    return String(Number((this.scene?.reply.lambdas[this.position] ?? 0).toPrecision(6)));
  }

  private readonly onTyped = (event: Event): void => {
    const text = (event.target as HTMLInputElement).value;
    const { value, doubt = "0 or more, please" } = readNumber(text);
    if (value !== null && value >= 0) this.setLambda(value);
    else this.typo = { text, why: doubt, over: this.lambdaInBox };
    this.refresh();
  };

  private validationPanel(): TemplateResult {
    const { scene } = this;
    const cv = scene?.reply.cv;
    const choices = METHODS.toReversed().map((method): [Method, string] => [
      method,
      `Cross-validate ${(scene?.title(method) ?? method).toLowerCase()}`,
    ]);
    return html`<div class="validation">
      <div class="row">
        ${menu("Path to cross-validate", choices, this.state.validate ?? "lasso", (validate) => this.set({ validate }))}
        ${button("λ-min", () => this.setLambda(cv?.lambda_min), !!cv)}
        ${button("λ-1se", () => this.setLambda(cv?.lambda_1se), !!cv)}
      </div>
      ${this.validation.element}
    </div>`;
  }

  private mixTo(mix: number): void {
    this.moveTo(this.position);
    this.set({ mix });
    clearTimeout(this.mixing);
    this.mixing = setTimeout(() => {
      this.mixing = undefined;
      this.refresh();
    }, MIX_REST_MS);
  }

  private mixSlider(): TemplateResult {
    const { mix = 1 } = this.state;
    return html`<div class="row">${slider({
      label: "Lasso's share",
      last: MIX_STOPS - 1,
      stop: Math.round(mix * MIX_STOPS) - 1,
      text: mix.toFixed(2),
      hue: "lasso",
      set: (stop) => this.mixTo((stop + 1) / MIX_STOPS),
    })}</div>`;
  }
}
