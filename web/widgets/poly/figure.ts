import { html, nothing, type TemplateResult } from "lit";
import type { Fitted } from "../../data/replies/poly.ts";
import { axes } from "../../plot/axes.ts";
import { capitalized, DASH, digits, plural, short, whole } from "../../plot/format.ts";
import { listen } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { text } from "../../plot/text.ts";
import type { Shown } from "../../runtime/requests.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, menu, nearestStop, readouts, slider, toggle } from "../controls/controls.ts";
import editorStyles from "../point-editor/editor.css";
import { PointEditor } from "../point-editor/point-editor.ts";
import { paintCoefficients } from "./coefficient-plot.ts";
import { labelCurves, paintBehind, paintFit } from "./curves.ts";
import { paintByDegree, paintByLambda } from "./error-plot.ts";
import styles from "./figure.css";
import { fittedIn, HIGHEST_DEGREE, type Penalty, type PolyReply } from "./reply.ts";
import { type PolyResult, resultOf } from "./result.ts";
import type { PolyState } from "./state.ts";
import { sentenceFor } from "./words.ts";

const EXAMPLES: [string, string][] = [
  ["sine", "A noisy sine"],
  ["line", "A noisy line"],
  ["misspecified", "A bend"],
  ["anscombe-2", "Anscombe 2"],
  ["empty", "Empty"],
];

const PENALTIES: [Penalty | "none", string][] = [
  ["none", "No penalty"],
  ["ridge", "Ridge"],
  ["lasso", "Lasso"],
];

const DEFAULT_DEGREE = 3;
const LONG_EQUATION = 100;

/** The stops of λ are evenly spaced in its logarithm. */
const stopFor = (stops: number[], lambda: number): number =>
  nearestStop(stops.map(Math.log), Math.log(lambda));

export class PolyFigure extends Figure<PolyState, PolyReply, PolyResult> {
  private readonly scatter = this.plot({
    paint: (plot) => this.paint(plot),
    describe: () =>
      `${plural(this.fit?.n ?? 0, "point")} with a polynomial of degree ${this.degree}. ${this.sentence()} ${this.editor.instructions}`,
  });
  private readonly editor: PointEditor = new PointEditor(this.host, this.scatter);
  private readonly errors = this.plot({
    paint: (plot) => this.paintErrors(plot),
    describe: () =>
      `Training error and the error on unseen points, against ${this.fit?.penalty ? "λ" : "degree"}. ${this.sentence()}`,
  });
  private readonly coefficients = this.plot({
    paint: (plot) => {
      const variable = this.fit?.shift?.letter ?? this.sample?.names[0] ?? "x";
      paintCoefficients(plot, variable, this.fit);
    },
    describe: () =>
      `The size of each coefficient. ${this.largestName}: ${short(this.fit?.largest)}.`,
  });
  /** The degree slider is in hand. */
  private sliding = false;
  /** The last result that had its errors against λ. They stay on show, faded, through a drag. */
  private lastPath?: Fitted;

  constructor(host: FigureHost<PolyState, PolyReply>) {
    super(host, editorStyles + styles);
    listen(this.errors, { scrub: (to) => this.scrub(to) });
  }

  options(): object {
    const { degree, penalty } = this;
    const { lambda, resample, seed = 0, xRange } = this.state;
    return {
      degree,
      ...(penalty && { penalty, lam: lambda }),
      seed: resample ? seed : undefined,
      span: xRange,
      hurry: this.editor.isDragging || (penalty && this.sliding) || undefined,
    };
  }

  result({ reply }: Shown<PolyReply>): PolyResult {
    return resultOf(reply);
  }

  protected override get editsPoints(): boolean {
    return this.editor.points.editable;
  }

  protected render(): TemplateResult {
    const sides = [
      this.control("errors", this.errors.element),
      this.control("coefficients", this.coefficients.element),
    ];
    return html`<div class="row toolbar" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)} <span class="gap"></span>
        ${this.control("clear", this.editor.button("clear"))}
      </div>
      <div class="panels">
        ${this.editor.render(["remove", "axes"], this.control)}
        ${this.shows("errors") || this.shows("coefficients") ? html`<div class="sides">${sides}</div>` : nothing}
      </div>
      <div class="controls" part="toolbar">
        ${this.control("degree", this.degreeSlider())} ${this.control("resample", this.resampling())}
        ${this.control("penalty", this.penaltyControls())}
      </div>
      ${this.control("readouts", this.readouts())} ${this.control("equation", this.equation())}`;
  }

  protected sentence(): string {
    const { shown, stale } = this.host.answers;
    return shown ? sentenceFor(shown.reply, !!this.penalty && !stale) : "";
  }

  protected override announcement(): string {
    return `${this.editor.selection} ${this.sentence()}`;
  }

  private get fit(): Fitted | undefined {
    return fittedIn(this.shown?.reply);
  }

  private get degree(): number {
    return this.state.degree ?? DEFAULT_DEGREE;
  }

  private get penalty(): Penalty | undefined {
    const { penalty } = this.state;
    return penalty === "none" ? undefined : penalty;
  }

  private degreeSlider(): TemplateResult {
    const { degree } = this;
    const hold = (sliding: boolean) => (): void => {
      this.sliding = sliding;
      this.refresh();
    };
    const set = (stop: number): void => this.set({ degree: stop });
    return html`<div class="row degree" @pointerdown=${hold(true)} @pointerup=${hold(false)} @pointercancel=${hold(false)} @pointerleave=${hold(false)}>
      ${slider({ label: "Degree", last: HIGHEST_DEGREE, stop: degree, set, text: `${degree}`, width: 7 })}
    </div>`;
  }

  private resampling(): TemplateResult {
    const { resample = false, seed = 0 } = this.state;
    return html`<div class="row resampling">
      ${toggle("Resample", resample, (on) => this.set({ resample: on }), this.penalty)}
      ${button("Draw again", () => this.set({ seed: seed + 1 }), resample)}
    </div>`;
  }

  private penaltyControls(): TemplateResult {
    const { penalty, fit } = this;
    const choose = (choice: Penalty | "none"): void =>
      this.set({ penalty: choice === "none" ? undefined : choice, lambda: undefined });
    const stops = (penalty && fit?.stops) || [];
    const lambda = this.state.lambda ?? fit?.lam ?? Number.NaN;
    const strength = slider({
      label: "λ",
      last: Math.max(stops.length - 1, 0),
      stop: stopFor(stops, lambda),
      set: (stop) => this.set({ lambda: stops[stop] }),
      text: stops.length ? short(lambda) : DASH,
      width: 7,
      hue: penalty,
    });
    return html`<fieldset class="row strength" ?disabled=${!stops.length}>${strength}</fieldset>
      <div class="row">${menu("Penalty", PENALTIES, penalty ?? "none", choose)}</div>`;
  }

  private readouts(): TemplateResult {
    const { fit } = this;
    const errors = fit?.penalty ? (fit.by_lambda ?? this.lastPath?.by_lambda) : fit?.by_degree;
    const kind = capitalized(errors?.kind ?? "test");
    const fromTruth: [string, string][] = this.sample?.truth
      ? [["From true curve", digits(fit?.truth_error)]]
      : [];
    return readouts([
      ["Train MSE", digits(fit?.train)],
      [kind === "Leave-one-out" ? kind : `${kind} MSE`, digits(fit?.unseen)],
      ...fromTruth,
      [this.largestName, digits(fit?.largest)],
      ["n", fit ? whole(fit.n) : DASH],
    ]);
  }

  /** It names its variable wherever two are in play. */
  private get largestName(): string {
    const { fit } = this;
    return fit?.shift ? `Largest coef. in ${fit.largest_in}` : "Largest coefficient";
  }

  private equation(): TemplateResult {
    const { fit } = this;
    const { names = [], response = "y" } = this.shown?.sample ?? {};
    const dated = [...names, response].filter((name) => this.holdsDates(name));
    const clauses = [
      fit?.shift && `${fit.shift.letter} = ${fit.shift.text}`,
      dated.length && `${dated.join(" and ")} in days since 1970`,
    ].filter(Boolean);
    const right = fit?.equation ?? DASH;
    const long = right.length + clauses.join().length > LONG_EQUATION;
    // A line may break before a sign, but not between the sign and its term.
    const terms = right.split(/ (?=[+−] )/).map((term) => html`<span>${term}</span> `);
    return html`<div class="equation computed ${long ? "long scroll-box" : ""}" part="equation" role="group" aria-label="Equation"
      tabindex=${long ? 0 : nothing} .style=${`--hue: var(--${fit?.penalty ?? "fit"})`}>
      <p>${response} = ${terms}${clauses.length ? html`<span class="clause">with ${clauses.join(" and ")}</span>` : nothing}</p>
    </div>`;
  }

  /** A drag across the error plot works the slider of its axis. */
  private scrub(to: Pixel): void {
    const { errors, fit } = this;
    const value = errors.x.invert(errors.clamp(to).x);
    if (fit?.stops) {
      if (this.shows("penalty")) this.set({ lambda: fit.stops[stopFor(fit.stops, value)] });
    } else if (this.shows("degree")) {
      this.set({ degree: Math.min(Math.max(Math.round(value), 0), HIGHEST_DEGREE) });
    }
  }

  private paint(plot: Plot): void {
    const { fit, sample } = this;
    axes(plot, this.editor.points.axes);
    if (fit) plot.clipped(() => paintBehind(plot, fit));
    this.editor.paint();
    if (fit) {
      plot.clipped(() => paintFit(plot, fit, this.freshness));
      labelCurves(plot, fit);
    } else if (sample && this.editsPoints) {
      const { left, right, top, bottom } = plot.area;
      const style = { align: "center", size: 1.35, halo: true } as const;
      text(plot, "Click or tap to add points", (left + right) / 2, (top + bottom) / 2, style);
    }
  }

  private paintErrors(plot: Plot): void {
    const { fit } = this;
    if (fit?.by_lambda || !fit?.penalty) this.lastPath = fit?.by_lambda && fit;
    plot.canvas.style.opacity = this.lastPath && this.lastPath !== fit ? "0.35" : "";
    if (this.lastPath) paintByLambda(plot, this.lastPath);
    else paintByDegree(plot, fit);
  }
}
