import { html, nothing, type TemplateResult } from "lit";
import type { DiagnosticsReply } from "../../data/replies/diagnostics.ts";
import { axes, blankAxes } from "../../plot/axes.ts";
import { disc, dotRadius, dots, MOST_AT_ONE_GO, ring } from "../../plot/dots.ts";
import { DASH, digits, whole } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import { straight } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { sticks } from "../../plot/residuals.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import { button, readouts } from "../controls/controls.ts";
import editorStyles from "../point-editor/editor.css";
import { PointEditor } from "../point-editor/point-editor.ts";
import { isAlphabetical } from "../state/row-order.ts";
import styles from "./figure.css";
import { isSmall, type Panel, type PanelName, panelsOf, TITLES } from "./panels.ts";
import { PICKING_KEYS, pickOn } from "./picking.ts";
import { type DiagnosticsResult, pointAt, resultOf } from "./result.ts";
import type { DiagnosticsState } from "./state.ts";
import { aboutPoint, nameOf, reasonsFor, sentenceFor, tagOf, verdictsFor } from "./words.ts";

const EXAMPLES: [string, string][] = [
  ["well-specified", "The right model"],
  ["misspecified", "The wrong model"],
  ["anscombe-1", "Anscombe 1"],
  ["anscombe-2", "Anscombe 2"],
  ["anscombe-3", "Anscombe 3"],
  ["anscombe-4", "Anscombe 4"],
  ["diabetes", "Diabetes"],
  ["penguins", "Penguins"],
];

export class DiagnosticsFigure extends Figure<
  DiagnosticsState,
  DiagnosticsReply,
  DiagnosticsResult
> {
  private readonly scatter = this.plot({
    paint: (plot) => this.paintScatter(plot),
    describe: () => `The data with its least-squares line. ${this.editor.instructions}`,
  });
  private readonly editor: PointEditor = new PointEditor(this.host, this.scatter);
  private readonly observed = this.linkedPlot("observed");
  private readonly four = (["residuals", "qq", "scale", "leverage"] as const).map((name) =>
    this.linkedPlot(name),
  );
  private laidOut?: { shown: unknown; panels?: Record<PanelName, Panel> };
  private hovered?: number;

  constructor(host: FigureHost<DiagnosticsState, DiagnosticsReply>) {
    super(host, editorStyles + styles);
  }

  override get position(): unknown {
    return this.state.selected;
  }

  options(): object {
    return { alphabetical: isAlphabetical(this.state.table) || undefined };
  }

  result({ reply }: Shown<DiagnosticsReply>): DiagnosticsResult {
    return resultOf(reply, this.state.selected);
  }

  /** The panels are laid out now, so that the first plot's turn is no longer than the others'. */
  override draw(answerExpected?: boolean): void {
    if (this.drawsInTurns) this.panel("residuals");
    super.draw(answerExpected);
  }

  protected override get editsPoints(): boolean {
    return this.isSingle && this.shows("data") && this.editor.points.editable;
  }

  protected override get drawsInTurns(): boolean {
    return this.reply.n > MOST_AT_ONE_GO;
  }

  protected render(): TemplateResult {
    const { reply } = this;
    const row = reply.influential?.row;
    const influential = button("Most influential", () => this.host.select(row), row !== undefined);
    const merits = readouts([
      ["R²", digits(reply.r2, 3)],
      ["Adjusted R²", digits(reply.adj_r2, 3)],
      ["RMSE", digits(reply.rmse)],
      ["MAE", digits(reply.mae)],
      ["n", this.shown ? whole(reply.n) : DASH],
    ]);
    const data = this.isSingle
      ? this.editor.render(["remove", "axes"], this.control)
      : this.observed.element;
    return html`<div class="row toolbar" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)} <span class="gap"></span>
        ${this.editsPoints ? this.control("clear", this.editor.button("clear")) : nothing}
      </div>
      <div class="panels ${this.shows("data") ? "" : "residuals-only"}">
        <div class="whole">
          ${this.control("data", data)}
          ${this.control("readouts", merits)}
        </div>
        <div class="four">${this.four.map((plot) => plot.element)}</div>
      </div>
      <div class="picking">
        ${this.control("influential", influential)} ${this.control("selection", this.selection())}
      </div>
      ${this.control("verdicts", verdictsFor(reply.checks))}`;
  }

  protected override folds(): Fold[] {
    const render = (): unknown => reasonsFor(this.reply.checks);
    return [{ name: "verdicts", label: "Explain the verdicts", render }];
  }

  protected sentence(): string {
    return sentenceFor(this.reply, this.state.table);
  }

  protected override announcement(): string {
    return this.selected ? this.selected.join(" ") : `${this.editor.selection} ${this.sentence()}`;
  }

  private get isSingle(): boolean {
    return this.sample?.names.length === 1;
  }

  private get reply(): DiagnosticsReply {
    return this.shown?.reply ?? { n: 0, notes: [], topics: [] };
  }

  /** The selected point's name, and the rest of a sentence about it. */
  private get selected(): [name: string, about: string] | undefined {
    const point = pointAt(this.reply, this.state.selected);
    return point ? [nameOf(this.state.table, point.row), aboutPoint(point)] : undefined;
  }

  private panel(name: PanelName): Panel | undefined {
    const { shown } = this;
    if (this.laidOut?.shown !== shown) {
      const panels = shown && panelsOf(shown, (column) => this.holdsDates(column));
      this.laidOut = { shown, panels };
    }
    return this.laidOut?.panels?.[name];
  }

  private selection(): TemplateResult {
    const { selected } = this;
    const hint = `Select a point in any plot to find it in the others${this.editsPoints ? ", or drag it in the first" : ""}.`;
    return html`<p class="selection computed ${selected ? "" : "muted"}" part="selection">
      ${selected ? html`<b>${selected[0]}</b> ${selected[1]}` : hint}
    </p>`;
  }

  private linkedPlot(name: PanelName): Plot {
    const panel = (): Panel | undefined => this.panel(name);
    const plot = this.plot({
      paint: () => this.paintPanel(plot, name),
      describe: () => {
        const { x, y, finding } = panel() ?? {};
        const about = x && y ? `${y.label} against ${x.label}. ${finding}` : "no points.";
        return `${TITLES[name]}: ${about} ${this.selected?.join(" ") ?? ""} ${PICKING_KEYS}`;
      },
    });
    const selection = { row: () => this.state.selected, select: this.host.select };
    pickOn(plot, selection, panel, (row) => {
      if (row !== this.hovered) this.refresh();
      this.hovered = row;
    });
    return plot;
  }

  private paintPanel(plot: Plot, name: PanelName): void {
    const [panel, title] = [this.panel(name), TITLES[name]];
    if (!panel || panel.blank) {
      blankAxes(plot, panel?.blank ?? "", { title });
      return;
    }
    const { xs, ys, x, y, alarm } = panel;
    axes(plot, { x, y, title, titleHue: alarm ? "residual" : "ink" });
    const radius = dotRadius(xs.length) * (name === "observed" ? 1 : 0.8);
    plot.clipped(() => {
      panel.under?.(plot);
      dots(plot, xs, ys, { radius });
      panel.over?.(plot);
    });
    this.nameOutliers(plot, xs, ys);
    this.paintMarks(plot, xs, ys);
  }

  private paintScatter(plot: Plot): void {
    const { sample } = this;
    const { line } = this.reply;
    axes(plot, { ...this.editor.points.axes, title: TITLES.observed });
    if (!sample) return;
    const [[xs], ys] = [sample.columns, sample.y];
    if (line && ys.length <= 40) plot.clipped(() => sticks(plot, xs, ys, line, "residual"));
    this.editor.paint();
    const alpha = this.freshness;
    if (line) plot.clipped(() => straight(plot, line, { hue: "fit", width: 2.5, alpha }));
    this.nameOutliers(plot, xs, ys);
    this.paintMarks(plot, xs, ys);
  }

  /** A small plot has room to name only the worst. */
  private nameOutliers(plot: Plot, xs: Float64Array, ys: Float64Array): void {
    const { table, selected } = this.state;
    const rows = this.reply.outliers?.slice(0, isSmall(plot) ? 1 : undefined) ?? [];
    for (const row of rows) {
      if (row === selected || Number.isNaN(xs[row] + ys[row])) continue;
      const style = {
        hue: "ink",
        bold: false,
        size: 0.9,
        lift: 4,
        aside: 9,
        maxWidth: 130,
      } as const;
      disc(plot, xs[row], ys[row], 3.5, "ink");
      label(plot, tagOf(table, row), xs[row], ys[row], style);
    }
  }

  /** The hovered and the selected row, which look the same in every plot. */
  private paintMarks(plot: Plot, xs: Float64Array, ys: Float64Array): void {
    const { hovered = -1, state } = this;
    disc(plot, xs[hovered], ys[hovered], 8, "yours", 0.4);
    const row = state.selected ?? -1;
    const [x, y] = [xs[row], ys[row]];
    if (Number.isNaN(x + y)) return;
    disc(plot, x, y, 9.5, "paper");
    disc(plot, x, y, 4.5, "yours");
    ring(plot, x, y, 8, "yours");
    const lift = plot.y(y) - plot.area.top < 28 ? -19 : 19;
    const style = { hue: "yours", align: "center", lift, aside: 14, maxWidth: 130 } as const;
    label(plot, tagOf(state.table, row), x, y, style);
  }
}
