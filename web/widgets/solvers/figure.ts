import { html, nothing, type TemplateResult } from "lit";
import type { SolversReply, Stop } from "../../data/replies/solvers.ts";
import type { Sample } from "../../data/sample.ts";
import { short } from "../../plot/format.ts";
import { listen } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, nearestStop, slider, toggle } from "../controls/controls.ts";
import { paintCurves, placeOf, type Quantity } from "./curves.ts";
import styles from "./figure.css";
import { resultOf, type SolversResult } from "./result.ts";
import { pairNames, SOLVERS } from "./solvers.ts";
import type { SolversState } from "./state.ts";
import { gramTable, parametersTable } from "./tables.ts";
import { paintTwoAnswers, twoAnswers } from "./two-answers.ts";
import { sentenceFor } from "./words.ts";

const EXAMPLES: [string, string][] = [
  ["five-features", "Five features"],
  ["collinear", "Collinear"],
  ["mixed-scales", "Mixed scales"],
  ["diabetes", "Diabetes"],
];

/** Up to this many rows × columns², every stop is solved at once. Beyond, each is when asked for. */
const QUICK_WORK = 500_000;

export class SolversFigure extends Figure<SolversState, SolversReply, SolversResult> {
  private readonly sizes = this.curves("size", "The length of the coefficients");
  private readonly errors = this.curves("rss", "The RSS");
  private readonly choices = this.plot({
    paint: (plot) => this.reply && this.exact && paintTwoAnswers(plot, this.reply, this.exact),
    describe: () =>
      "The best coefficients form a straight line. A circle touches it at the pseudoinverse's choice, and an ellipse at that of ols.",
  });
  /** While large data is being solved at a new stop, the last one stays on show. */
  private lastStop = 0;

  constructor(host: FigureHost<SolversState, SolversReply>) {
    super(host, styles);
  }

  /** The slider's stop: the nearest to `gap`. */
  override get position(): number {
    const { gaps = [1], opening = 1 } = this.reply ?? {};
    return nearestStop(gaps, this.state.gap ?? opening);
  }

  options({ y, names }: Sample): object {
    const { twin, gap } = this.state;
    const large = y.length * (names.length + 2) ** 2 > QUICK_WORK;
    return { twin: twin && undefined, ...(large && { every: false, gap }) };
  }

  result({ reply }: Shown<SolversReply>): SolversResult {
    return resultOf(reply, this.position);
  }

  private get reply(): SolversReply | undefined {
    return this.shown?.reply;
  }

  private get stop(): number {
    const solved = (stop: number): boolean => !!this.reply?.stops[stop];
    this.lastStop = [this.position, this.lastStop].find(solved) ?? 0;
    return this.lastStop;
  }

  private get exact(): Stop | undefined {
    return (this.reply?.pair.length && this.reply.stops.at(-1)) || undefined;
  }

  private get hasTwin(): boolean {
    return this.reply?.pair.length !== 0;
  }

  private get hasCurves(): boolean {
    return this.hasTwin && this.shows("curves");
  }

  /** With no curves to show, the coefficients take their place. */
  protected render(): TemplateResult {
    const { reply } = this;
    const setTwin = (twin: boolean): void => this.set({ twin });
    return html`<div class="row" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)}
        ${this.control("twin", toggle("Add a twin feature", this.state.twin ?? true, setTwin))}
      </div>
      ${this.hasCurves ? this.sizes.element : html`<div class="alone">${this.control("weights", this.table(parametersTable))}</div>`}
      ${reply?.pair.length ? this.control("gap", this.slider(reply)) : nothing}`;
  }

  protected sentence(): string {
    const { reply } = this;
    const stop = reply?.stops[this.stop];
    return stop ? sentenceFor(reply, stop, reply.gaps[this.stop]) : "";
  }

  protected override folds(): Fold[] {
    const errors = { name: "errors", label: "RSS", render: () => this.errors.element };
    const weights = {
      name: "weights",
      label: "Coefficients",
      render: () => this.table(parametersTable),
    };
    const matrix = { name: "matrix", label: "XᵀX", render: () => this.table(gramTable) };
    const why = { name: "why", label: "Why two answers?", render: () => this.why() };
    return [...(this.hasCurves ? [errors, weights] : []), matrix, ...(this.hasTwin ? [why] : [])];
  }

  private table(render: (reply: SolversReply, stop: Stop) => TemplateResult): unknown {
    const { reply } = this;
    const stop = reply?.stops[this.stop];
    return stop ? render(reply, stop) : nothing;
  }

  private why(): TemplateResult {
    const { reply, exact } = this;
    if (!reply || !exact) {
      return html`<p>${button("Close the gap to see", () => this.set({ gap: 0 }))}</p>`;
    }
    if (exact.solutions.pseudoinverse.lost || !reply.stops[0]?.unique) {
      return html`<p>
        The twin is not this data’s only difficulty, so two coefficients cannot tell the story. The
        example “Collinear” shows it.
      </p>`;
    }
    return html`<div class="two-answers">${this.choices.element}<div>${twoAnswers(reply, exact)}</div></div>`;
  }

  /** Each end is named where it is, and the value stands by the label. */
  private slider(reply: SolversReply): TemplateResult {
    const { gaps } = reply;
    const stop = this.position;
    const [first, twin] = pairNames(reply);
    const brief = first.length + twin.length < 9;
    return html`<div class="gap">
      ${slider({
        label: brief ? `Gap from ${twin} to 2·${first}` : "Twin’s gap",
        last: gaps.length - 1,
        stop,
        set: (to) => this.set({ gap: gaps[to] }),
        text: short(gaps[stop]),
      })}
      <p class="ends muted"><span>independent</span> <span>exactly twice</span></p>
    </div>`;
  }

  private curves(quantity: Quantity, subject: string): Plot {
    const plot = this.plot({
      paint: () => this.reply && paintCurves(plot, this.reply, this.stop, quantity),
      describe: () => {
        const solutions = this.reply?.stops[this.stop]?.solutions;
        const values = SOLVERS.map(({ solver, name }) => {
          const value = solutions?.[solver][quantity];
          return `${name}, ${value == null ? "none" : short(value, 4)}`;
        });
        return `${subject} for each solver as the gap closes. At this gap: ${values.join("; ")}.`;
      },
    });
    const move = ({ x }: Pixel): void => {
      const gaps = this.reply?.gaps ?? [1];
      const pixels = gaps.map((_, stop) => plot.x(placeOf(stop, gaps.length)));
      this.set({ gap: gaps[nearestStop(pixels, x)] });
    };
    listen(plot, { scrub: move });
    return plot;
  }
}
