import { html, nothing, type TemplateResult } from "lit";
import type { Sample } from "../../data/sample.ts";
import { plural, short } from "../../plot/format.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Shown } from "../../runtime/requests.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, menu, readouts, toggle } from "../controls/controls.ts";
import { DEFAULTS, SLIDERS, type Slid, sliderFor } from "./controls.ts";
import styles from "./figure.css";
import { type Histogram, histogramOf, paintHistogram } from "./histogram.ts";
import { paintIntervals } from "./intervals.ts";
import { paintResamples, paintSamples } from "./pile.ts";
import { Pour } from "./pour.ts";
import { type Mode, type SamplingReply, THOUSAND } from "./reply.ts";
import { resultOf, type SamplingResult } from "./result.ts";
import { type SamplingState, SETTINGS } from "./state.ts";
import { readoutsFor, sentenceFor } from "./words.ts";

const EXAMPLES: [string, string][] = [
  ["empty", "A known line"],
  ["few", "Seven points"],
  ["anscombe-1", "Anscombe 1"],
  ["anscombe-3", "An outlier"],
  ["misspecified", "A bend"],
  ["penguin-bills", "Penguins' bills"],
];

type Choices<Name extends keyof SamplingState> = [
  NonNullable<SamplingState[Name]> & string,
  string,
][];

const METHODS: Choices<"method"> = [
  ["shuffle", "Shuffle"],
  ["bootstrap", "Bootstrap"],
];

const SHAPES: Choices<"shape"> = [
  ["normal", "Normal noise"],
  ["unequal", "Unequal noise"],
  ["heavy", "Heavy tails"],
  ["cauchy", "Cauchy noise"],
];

const HISTOGRAMS: Choices<"histogram"> = [
  ["t", "Histogram of t"],
  ["slope", "Histogram of slopes"],
];

const BUTTONS: Record<Mode, [one: string, thousand: string]> = {
  simulate: ["Draw one", "Draw 1,000"],
  shuffle: ["Shuffle once", "1,000 times"],
  bootstrap: ["Draw one", "Draw 1,000"],
};

const FIRST_SAMPLES = 100;

export class SamplingFigure extends Figure<SamplingState, SamplingReply, SamplingResult> {
  private readonly pile = this.plot({
    paint: (plot) => this.paintPile(plot),
    describe: () =>
      `The points, and ${plural(this.total, "line")}: one for each draw. ${this.sentence()}`,
  });
  private readonly bars = this.plot({
    paint: (plot) => {
      const { reply, histogram, count } = this;
      if (reply && histogram) paintHistogram(plot, reply, histogram, count);
    },
    describe: () => {
      const { up = "draws", across = "slope", curveName = "none" } = this.histogram ?? {};
      return `A histogram of the ${up}, by ${across}. Its curve: ${curveName}. The slopes' standard deviation is ${short(this.reply?.spread)}.`;
    },
  });
  private readonly intervals = this.plot({
    paint: (plot) => {
      if (this.reply?.mode === "simulate") paintIntervals(plot, this.reply, this.count);
    },
    describe: () =>
      `The latest samples' 95% intervals, across the true slope. In all, ${this.reply?.counted ?? 0} of ${this.total} miss it.`,
  });
  private readonly pour = new Pour(() => this.refresh());

  constructor(host: FigureHost<SamplingState, SamplingReply>) {
    super(host, styles);
  }

  options(sample: Sample): object {
    const { samples } = this;
    const given = (name: keyof typeof DEFAULTS) =>
      [name, this.state[name] === DEFAULTS[name] ? undefined : this.state[name]] as const;
    if (sample.y.length)
      return { method: this.mode, samples, ...Object.fromEntries([given("seed")]) };
    const names = Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[];
    return { samples, ...Object.fromEntries(names.map(given)) };
  }

  result({ reply }: Shown<SamplingReply>): SamplingResult {
    return resultOf(reply);
  }

  override draw(answerExpected?: boolean): void {
    const { answers } = this.host;
    if (answers.main.refusal) this.pour.cancel();
    this.pour.advance(!answers.stale);
    super.draw(answerExpected);
  }

  protected render(): TemplateResult {
    const { reply, mode } = this;
    const isSimulated = mode === "simulate";
    const methods = menu("Method", METHODS, mode, (method) => this.set({ method }));
    return html`<div class="row" part="toolbar">
        <div class="row">${this.control("draw", this.drawButtons())}</div>
        <div class="row end">${isSimulated ? nothing : this.control("method", methods)} ${this.examplesAndUndo(EXAMPLES)}</div>
      </div>
      <div class="panels">
        ${this.pile.element}
        <div class="sides">${this.bars.element} ${isSimulated ? this.control("intervals", this.intervals.element) : nothing}</div>
      </div>
      ${isSimulated ? this.lineControls() : nothing}
      ${this.control("readouts", reply ? readouts(readoutsFor(reply)) : nothing)}`;
  }

  protected sentence(): string {
    if (!this.shown) return "";
    const { reply, sample } = this.shown;
    return sentenceFor(reply, sample.names[0], sample.response, this.countsSlopes);
  }

  /** A table with no rows gives nothing to resample, so the samples come from the true line. */
  private get mode(): Mode {
    return this.sample?.y.length ? (this.state.method ?? "shuffle") : "simulate";
  }

  private get samples(): number {
    return this.state.samples ?? (this.mode === "simulate" ? FIRST_SAMPLES : THOUSAND);
  }

  private get reply(): SamplingReply | undefined {
    return this.shown?.reply;
  }

  private get total(): number {
    return this.reply?.slopes.length ?? 0;
  }

  /** How many of the draws to paint. */
  private get count(): number {
    return Math.max(Math.round(this.pour.share * this.total), 1);
  }

  private get countsSlopes(): boolean {
    return this.state.histogram === "slope";
  }

  private get histogram(): Histogram | undefined {
    return this.reply && histogramOf(this.reply, this.countsSlopes);
  }

  private drawButtons(): TemplateResult {
    const { samples, reply } = this;
    const [one, thousand] = BUTTONS[this.mode];
    const nextSeed = (this.state.seed ?? DEFAULTS.seed) + 1;
    const hasAll = reply?.mode === "shuffle" && reply.exhaustive;
    const isCapped = !!reply?.notes.some(({ code }) => code === "fewer-draws");
    const hasRoom = !hasAll && !isCapped && !!SETTINGS.samples.read(samples + 1);
    // The first thousand go on from those on show, and any more start afresh.
    const drawThousand = (): void => {
      const goesOn = samples < THOUSAND;
      this.pour.expect(goesOn ? samples / THOUSAND : 0);
      this.set({ samples: THOUSAND, ...(!goesOn && { seed: nextSeed }) });
    };
    return html`${button(one, () => this.set({ samples: samples + 1 }), hasRoom)}
      ${button(thousand, drawThousand, !hasAll)}
      ${button("Start again", () => this.set({ samples: 1, seed: nextSeed }))}`;
  }

  private lineControls(): TemplateResult {
    const { shape, errors, histogram = "t", ...numbers } = { ...DEFAULTS, ...this.state };
    const sliders = (Object.keys(SLIDERS) as Slid[]).map((name) =>
      this.control(
        name,
        sliderFor(name, numbers[name], (value) => this.set({ [name]: value })),
      ),
    );
    const setErrors = (on: boolean): void => this.set({ errors: on ? "hc3" : undefined });
    return html`<div class="controls" part="toolbar">
      <div class="sliders">${sliders}</div>
      <div class="row choices">
        ${this.control(
          "shape",
          menu("Kind of noise", SHAPES, shape, (shape) => this.set({ shape })),
        )}
        ${this.control("errors", toggle("HC3 errors", errors === "hc3", setErrors))}
        ${this.control(
          "histogram",
          menu("Histogram", HISTOGRAMS, histogram, (histogram) => this.set({ histogram })),
        )}
      </div>
    </div>`;
  }

  private paintPile(plot: Plot): void {
    if (!this.shown) return;
    const { reply, sample } = this.shown;
    if (reply.mode === "simulate") paintSamples(plot, reply, this.count);
    else paintResamples(plot, reply, this.count, sample, (name) => this.holdsDates(name));
  }
}
