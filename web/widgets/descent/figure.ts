import { html, nothing, type TemplateResult } from "lit";
import type { DescentReply } from "../../data/replies/descent.ts";
import { short, whole } from "../../plot/format.ts";
import { arrowStep, listen, listenToKeys } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Shown } from "../../runtime/requests.ts";
import { isOn } from "../base/attributes.ts";
import { Figure } from "../base/figure.ts";
import { button, menu, slider, toggle } from "../controls/controls.ts";
import { type DescentWidget, rowOf } from "./element.ts";
import styles from "./figure.css";
import { paintMap } from "./loss-map.ts";
import { paintLine, paintLosses } from "./panels.ts";
import { Player } from "./player.ts";
import { rateSlider } from "./rate-slider.ts";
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

export class DescentFigure extends Figure<DescentWidget> {
  private readonly player = new Player(this.widget);
  private readonly map = this.panel(
    (plot, run, step) =>
      paintMap(plot, run, step, { held: this.held, draggable: this.widget.shows("start") }),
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
  private draggedTo = "";
  /** The columns for which the reader has set a start or a plane, which would not suit others. */
  private tunedFor?: string;

  constructor(widget: DescentWidget) {
    super(widget, styles, "fitscope/methods/gradient_descent.py");
    const isOnStart = (at: Pixel | undefined, reach: number): boolean =>
      !!at && Math.hypot(at.x - this.start.x, at.y - this.start.y) < reach + 8;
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
      tap: move,
      hover: (at, reach) =>
        widget.shows("start") ? (isOnStart(at, reach) ? "grab" : "crosshair") : undefined,
    });
    listenToKeys(this.map, (event) => {
      const by = arrowStep(event);
      if (by) move({ x: this.start.x + by.x, y: this.start.y + by.y });
      return !!by;
    });
    const scrub = ({ x }: Pixel): void => this.player.goTo(Math.round(this.losses.x.invert(x)) - 1);
    listen(this.losses, {
      sideways: true,
      grab: () => ({ move: scrub }),
      hover: () => "ew-resize",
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

  override options(): object {
    if (!this.tunedFor || this.tunedFor === this.columns) return {};
    const cleared = { start: undefined, across: undefined, up: undefined };
    Object.assign(this.widget, cleared);
    this.tunedFor = undefined;
    return cleared;
  }

  protected render(): TemplateResult {
    const { widget } = this;
    const run = widget.shown;
    const setRate = (rate: number): void => {
      widget.rate = rate;
    };
    return html`${this.toolbar()}
      <div class="panels">
        <div class="map">${this.map.element}${run ? this.control("plane", this.planeMenus(run)) : nothing}</div>
        ${this.control("line", this.line.element)} ${this.control("loss", this.losses.element)}
      </div>
      ${run ? this.control("rate", rateSlider(run.reply, Number(widget.rate ?? run.reply.rate), setRate)) : nothing}
      ${this.control("player", this.playerRow())}
      ${run ? this.control("working", working(run, widget.position)) : nothing}`;
  }

  protected sentence(): string {
    return this.widget.shown ? sentenceFor(this.widget.shown, this.compares) : "";
  }

  protected override announcement(): string {
    const { shown, position } = this.widget;
    if (!shown || this.player.playing) return "";
    const state = `Step ${position}: ${this.place(shown, position)}, loss ${short(shown.reply.losses[position], 4)}.`;
    return `${state} ${this.sentence()}`;
  }

  private get columns(): string {
    return JSON.stringify(this.widget.sample?.names);
  }

  private get compares(): boolean {
    return isOn(this.widget.compare, (this.widget.sample?.names.length ?? 0) > 1);
  }

  /** The start as it is wanted, which may be ahead of the run on show. */
  private get startParameters(): number[] {
    const { start, shown } = this.widget;
    if (start === this.draggedTo) return start.split(",").map(Number);
    return shown ? rowOf(shown.reply, shown.reply.points, 0) : [];
  }

  private get start(): Pixel {
    const [across, up] = this.widget.shown?.reply.plane ?? [];
    return { x: this.map.x(this.startParameters[across]), y: this.map.y(this.startParameters[up]) };
  }

  private moveStart(to: Pixel): void {
    const { widget, map, startParameters: start } = this;
    if (!widget.shown || !widget.shows("start")) return;
    const [across, up] = widget.shown.reply.plane;
    const { x, y } = map.clamp(to);
    [start[across], start[up]] = [map.x.invert(x), map.y.invert(y)];
    widget.start = this.draggedTo = start.map((value) => +value.toPrecision(5)).join();
    this.tunedFor = this.columns;
  }

  private toolbar(): TemplateResult {
    const { widget } = this;
    const standardized = isOn(widget.standardize, widget.standardizesByDefault);
    // A rate and a start belong to one set of coordinates.
    const restart = (standardize?: string): void => {
      Object.assign(widget, { standardize, rate: undefined, start: undefined });
    };
    const startAfresh = (): void => {
      restart();
      this.player.pause();
      widget.step = widget.steps = widget.across = widget.up = widget.compare = undefined;
    };
    const steps = Number(widget.steps ?? widget.shown?.reply.steps ?? LENGTHS[1]);
    const lengths = [...new Set([...LENGTHS, steps || 1])].sort((a, b) => a - b);
    const choices = lengths.map((count): [string, string] => [`${count}`, `${whole(count)} steps`]);
    return html`<div class="row" part="toolbar">
      ${this.examples(EXAMPLES, startAfresh)}
      ${this.control(
        "steps",
        menu("Length of the run", choices, `${steps}`, (count) => (widget.steps = count)),
      )}
      ${this.control(
        "standardize",
        toggle("Standardize", standardized, (on) => restart(`${on}`), "yours"),
      )}
      ${this.control(
        "compare",
        toggle("Compare", this.compares, (on) => (widget.compare = `${on}`), "point"),
      )}
      <span class="end">${this.control(
        "start",
        button("Start at 0", () => (widget.start = undefined), !!widget.start),
      )}</span>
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
        [this.widget.across, this.widget.up] = plane;
        this.tunedFor = this.columns;
      }),
    );
    return html`<div class="plane muted">${up} against ${across} <span>the rest held at their best</span></div>`;
  }

  private playerRow(): TemplateResult {
    const { player } = this;
    const { position } = this.widget;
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
    const { widget } = this;
    return this.plot({
      paint: (plot) => widget.shown && paint(plot, widget.shown, widget.position),
      describe: () => (widget.shown ? describe(widget.shown, widget.position) : "No run yet."),
    });
  }
}
