import { html, nothing, type TemplateResult } from "lit";
import type { DescentReply } from "../../data/replies/descent.ts";
import { short, whole } from "../../plot/format.ts";
import { arrowStep, distance, GRIP, listen, listenToKeys } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, menu, slider, toggle } from "../controls/controls.ts";
import { Player } from "../controls/player.ts";
import styles from "./figure.css";
import { paintMap } from "./loss-map.ts";
import { paintLine, paintLosses } from "./panels.ts";
import { rateSlider } from "./rate-slider.ts";
import { type DescentResult, resultOf } from "./result.ts";
import type { DescentState } from "./state.ts";
import { rowOf } from "./steps.ts";
import { parameterName, sentenceFor } from "./words.ts";
import { working } from "./working.ts";

const EXAMPLES: [string, string][] = [
  ["line", "A noisy line"],
  ["mixed-scales", "Mixed scales"],
  ["five-features", "Five features"],
  ["diabetes", "Diabetes"],
];
const LENGTHS = [20, 100, 200, 2000];

type Run = Shown<DescentReply>;

export class DescentFigure extends Figure<DescentState, DescentReply, DescentResult> {
  private readonly player: Player = new Player({
    element: this.host.root.host,
    step: () => this.position,
    last: () => this.lastStep,
    show: (step) => this.set({ step }),
    requestUpdate: this.host.requestUpdate,
  });
  private readonly map = this.panel(
    (plot, run, step) =>
      paintMap(plot, run, step, { held: this.held, draggable: this.shows("start") }),
    (run, step) =>
      `Contours of the loss, with the path of descent. Step ${step} is at ${this.place(run, step)}. The arrow keys move the start, which is at ${this.place(run, 0)}.`,
  );
  private readonly line = this.panel(
    (plot, run, step) => paintLine(plot, run, step, (name) => this.holdsDates(name)),
    ({ reply, sample }, step) =>
      `${sample.response} against ${sample.names[reply.feature]}. At step ${step} the line's slope is ${short(rowOf(reply, reply.iterates, step)[reply.feature + 1])}, and the best is ${short(reply.best.slope)}.`,
  );
  private readonly losses = this.panel(
    (plot, { reply }, step) => paintLosses(plot, reply, step, this.compares),
    ({ reply }, step) =>
      `The loss at each step. It starts at ${short(reply.losses[0])}, and at step ${step} it is ${short(reply.losses[step])}.`,
  );
  private held = false;

  constructor(host: FigureHost<DescentState, DescentReply>) {
    super(host, styles);
    const isOnStart = (at: Pixel | undefined, reach: number): boolean =>
      !!at && distance(at, this.start) < reach + 8;
    const move = (to: Pixel): void => this.moveStart(to);
    const end = (): void => {
      this.held = false;
      this.refresh();
    };
    listen(this.map, {
      grab: (at, reach, byTouch) => {
        if (byTouch && !isOnStart(at, reach)) return undefined;
        if (!isOnStart(at, reach)) move(at);
        this.held = true;
        return { move, end };
      },
      grips: (at) => this.shows("start") && isOnStart(at, GRIP),
      tap: move,
      hover: (at, reach) =>
        this.shows("start") ? (isOnStart(at, reach) ? "grab" : "crosshair") : undefined,
    });
    listenToKeys(this.map, (event) => {
      const by = arrowStep(event);
      if (by) move({ x: this.start.x + by.x, y: this.start.y + by.y });
      return !!by;
    });
    const scrub = ({ x }: Pixel): void => this.player.goTo(Math.round(this.losses.x.invert(x)) - 1);
    listen(this.losses, { scrub });
    // A step that the page gives may be one of a longer run, still to come. Play would cut it short.
    host.store.watch((before, cause) => {
      if (cause !== "step" && before.step !== this.state.step) this.player.pause();
    });
  }

  override connect(): void {
    super.connect();
    this.player.connect();
  }

  override disconnect(): void {
    super.disconnect();
    this.player.disconnect();
  }

  /** `step`, within the run on show. */
  override get position(): number {
    return Math.min(this.state.step ?? 0, this.lastStep);
  }

  options(): object {
    const { rate, steps, start, across, up } = this.state;
    return { standardize: this.standardizes && undefined, rate, steps, start, across, up };
  }

  result({ reply }: Run): DescentResult {
    return resultOf(reply, this.position);
  }

  protected override chooseExample(name: string): void {
    this.player.pause();
    super.chooseExample(name);
  }

  protected render(): TemplateResult {
    const run = this.shown;
    const setRate = (rate: number): void => this.set({ rate });
    return html`${this.toolbar()}
      <div class="panels">
        <div class="map">${this.map.element}${run ? this.control("plane", this.planeMenus(run)) : nothing}</div>
        ${this.control("line", this.line.element)} ${this.control("loss", this.losses.element)}
      </div>
      ${run ? this.control("rate", rateSlider(run.reply, this.state.rate ?? run.reply.rate, setRate)) : nothing}
      ${this.control("player", this.playerRow())}`;
  }

  protected override folds(): Fold[] {
    const render = (): unknown => this.shown && working(this.shown, this.position);
    return [{ name: "working", label: "Show the working", render }];
  }

  protected sentence(): string {
    return this.shown ? sentenceFor(this.shown, this.compares) : "";
  }

  protected override announcement(): string {
    const { shown, position } = this;
    if (!shown || this.player.playing) return "";
    const state = `Step ${position}: ${this.place(shown, position)}, loss ${short(shown.reply.losses[position], 4)}.`;
    return `${state} ${this.sentence()}`;
  }

  private get lastStep(): number {
    return (this.shown?.reply.losses.length ?? 1) - 1;
  }

  private get standardizes(): boolean {
    return this.state.standardize ?? this.state.table?.example !== "line";
  }

  private get compares(): boolean {
    return this.state.compare ?? (this.sample?.names.length ?? 0) > 1;
  }

  /** The start as it is wanted, which may be ahead of the run on show. */
  private get startParameters(): number[] {
    const { shown, state } = this;
    const first = shown ? rowOf(shown.reply, shown.reply.points, 0) : [];
    return state.start?.length === first.length ? [...state.start] : first;
  }

  private get start(): Pixel {
    const [across, up] = this.shown?.reply.plane ?? [];
    return { x: this.map.x(this.startParameters[across]), y: this.map.y(this.startParameters[up]) };
  }

  private moveStart(to: Pixel): void {
    const { map, startParameters: start } = this;
    if (!this.shown || !this.shows("start")) return;
    const [across, up] = this.shown.reply.plane;
    const { x, y } = map.clamp(to);
    [start[across], start[up]] = [map.x.invert(x), map.y.invert(y)];
    this.set({ start: start.map((value) => +value.toPrecision(5)), tuned: true });
  }

  private toolbar(): TemplateResult {
    const { state } = this;
    const steps = state.steps ?? this.shown?.reply.steps ?? LENGTHS[1];
    const lengths = [...new Set([...LENGTHS, steps])].sort((a, b) => a - b);
    const choices = lengths.map((count): [string, string] => [`${count}`, `${whole(count)} steps`]);
    const length = menu("Length of the run", choices, `${steps}`, (count) =>
      this.set({ steps: Number(count) }),
    );
    // A rate and a start belong to one set of coordinates.
    const restart = (standardize: boolean): void =>
      this.set({ standardize, rate: undefined, start: undefined });
    const standardize = toggle("Standardize", this.standardizes, restart, "yours");
    const compare = toggle("Compare", this.compares, (on) => this.set({ compare: on }), "point");
    const atZero = button("Start at 0", () => this.set({ start: undefined }), !!state.start);
    return html`<div class="row" part="toolbar">
      ${this.examplesAndUndo(EXAMPLES)} ${this.control("steps", length)}
      ${this.control("standardize", standardize)} ${this.control("compare", compare)}
      <span class="end">${this.control("start", atZero)}</span>
    </div>`;
  }

  private planeMenus({ reply, sample }: Run): unknown {
    if (sample.names.length === 1) return nothing;
    const choices = ["intercept", ...sample.names].map((name, j): [string, string] => [
      `${j}`,
      name,
    ]);
    const [across, up] = ["Parameter across", "Parameter up"].map((name, side) =>
      menu(name, choices, `${reply.plane[side]}`, (choice) => {
        const plane = [...reply.plane];
        if (plane[1 - side] === +choice) plane.reverse();
        plane[side] = +choice;
        this.set({ across: plane[0], up: plane[1], tuned: true });
      }),
    );
    return html`<div class="plane muted">${up} against ${across} <span>the rest held at their best</span></div>`;
  }

  private playerRow(): TemplateResult {
    const { player } = this;
    const { position } = this;
    const { playing, last } = player;
    return html`<div class="row player" part="toolbar">
      ${button(playing ? "Pause" : "Play", () => (playing ? player.pause() : player.play()), last > 0)}
      ${button("Step", () => player.goTo(position + 1), position < last)}
      ${button("Reset", () => player.goTo(0), position > 0 || playing)}
      ${slider({
        label: "At step",
        last,
        stop: position,
        set: (step) => player.goTo(step),
        text: whole(position),
        width: 6,
        hue: "yours",
      })}
    </div>`;
  }

  private place(run: Run, step: number): string {
    const point = rowOf(run.reply, run.reply.points, step);
    return run.reply.plane.map((j) => `${parameterName(run, j)} ${short(point[j])}`).join(", ");
  }

  /** A plot of the run at the step on show. */
  private panel(
    paint: (plot: Plot, run: Run, step: number) => void,
    describe: (run: Run, step: number) => string,
  ): Plot {
    return this.plot({
      paint: (plot) => this.shown && paint(plot, this.shown, this.position),
      describe: () => (this.shown ? describe(this.shown, this.position) : "No run yet."),
    });
  }
}
