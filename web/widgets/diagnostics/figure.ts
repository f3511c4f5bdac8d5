import { html, nothing, type TemplateResult } from "lit";
import type { DiagnosticsReply } from "../../data/replies/diagnostics.ts";
import { axes } from "../../plot/axes.ts";
import { disc, dotRadius, dots, ring } from "../../plot/dots.ts";
import { digits, whole } from "../../plot/format.ts";
import { straight } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { sticks } from "../../plot/residuals.ts";
import { label, text } from "../../plot/text.ts";
import { Figure } from "../base/figure.ts";
import { button, readouts } from "../controls/controls.ts";
import { PointEditor } from "../point-editor/point-editor.ts";
import { type DiagnosticsWidget, pointAt } from "./element.ts";
import styles from "./figure.css";
import { type Panel, type PanelName, panelsOf, TITLES } from "./panels.ts";
import { PICKING_KEYS, pickOn } from "./picking.ts";
import { aboutPoint, nameOf, sentenceFor, tagOf, verdictsFor } from "./words.ts";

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

/** Below this width a plot has room for its title, but not for the name of its y axis too. */
const ROOM_FOR_BOTH = 205;

export class DiagnosticsFigure extends Figure<DiagnosticsWidget> {
  private readonly scatter = this.plot({
    paint: (plot) => this.paintScatter(plot),
    describe: () => `The data with its least-squares line. ${this.editor.instructions}`,
  });
  private readonly editor: PointEditor = new PointEditor(this, this.scatter);
  private readonly observed = this.linkedPlot("observed");
  private readonly four = (["residuals", "qq", "scale", "leverage"] as const).map((name) =>
    this.linkedPlot(name),
  );
  private laidOut?: { shown: unknown; panels?: Record<PanelName, Panel> };
  private hovered?: number;

  constructor(widget: DiagnosticsWidget) {
    super(widget, styles, "fitscope/stats/diagnostics.py");
  }

  protected render(): TemplateResult {
    const { widget, reply } = this;
    const single = widget.sample?.names.length === 1;
    const row = reply.influential?.row ?? null;
    const influential = button("Most influential", () => widget.select(row), row !== null);
    const merits = readouts([
      ["R²", digits(reply.r2, 3)],
      ["Adjusted R²", digits(reply.adj_r2, 3)],
      ["RMSE", digits(reply.rmse)],
      ["MAE", digits(reply.mae)],
      ["n", whole(reply.n)],
    ]);
    return html`<div class="row" part="toolbar">
        ${this.examples(EXAMPLES)} ${this.control("influential", influential)}
        ${single && widget.shows("data") ? this.editor.buttons() : nothing}
      </div>
      ${this.control("readouts", merits)}
      <div class="panels">
        ${this.control("data", (single ? this.scatter : this.observed).element)}
        <div class="four">${this.four.map((plot) => plot.element)}</div>
      </div>
      ${this.control("selection", this.selection(single))}
      ${this.control("verdicts", verdictsFor(reply.checks))}`;
  }

  protected sentence(): string {
    return sentenceFor(this.reply, this.widget.table);
  }

  protected override announcement(): string {
    return this.selected ? this.selected.join(" ") : `${this.editor.selection} ${this.sentence()}`;
  }

  private get reply(): DiagnosticsReply {
    return this.widget.shown?.reply ?? { n: 0, notes: [], topics: [] };
  }

  /** The selected point's name, and the rest of a sentence about it. */
  private get selected(): [name: string, about: string] | undefined {
    const point = pointAt(this.reply, this.widget.selected);
    return point ? [nameOf(this.widget.table, point.row), aboutPoint(point)] : undefined;
  }

  private panel(name: PanelName): Panel | undefined {
    const { shown } = this.widget;
    if (this.laidOut?.shown !== shown) {
      const panels = shown && panelsOf(shown, this.holdsDates(shown.sample.response));
      this.laidOut = { shown, panels };
    }
    return this.laidOut?.panels?.[name];
  }

  private selection(single: boolean): TemplateResult {
    const { selected, widget } = this;
    const draggable = single && widget.editable && widget.shows("data");
    const hint = `Select a point in any plot to find it in the others.${draggable ? " Drag one in the first plot, and everything follows." : ""}`;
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
    pickOn(plot, this.widget, panel, (row) => {
      if (row !== this.hovered) this.refresh();
      this.hovered = row;
    });
    return plot;
  }

  private paintPanel(plot: Plot, name: PanelName): void {
    const [panel, title] = [this.panel(name), TITLES[name]];
    if (!panel || panel.blank) {
      axes(plot, { title, x: { domain: [0, 1], ticks: [] }, y: { domain: [0, 1], ticks: [] } });
      text(plot, panel?.blank ?? "", plot.x(0.5), plot.y(0.5), { align: "center" });
      return;
    }
    const { xs, ys, x, alarm } = panel;
    const y = plot.width < ROOM_FOR_BOTH ? { ...panel.y, label: undefined } : panel.y;
    axes(plot, { x, y, title, titleHue: alarm ? "residual" : "ink" });
    const radius = dotRadius(xs.length) * (name === "observed" ? 1 : 0.8);
    plot.clipped(() => {
      panel.under?.(plot);
      dots(plot, xs, ys, { radius });
      panel.over?.(plot);
    });
    this.paintMarks(plot, xs, ys);
  }

  private paintScatter(plot: Plot): void {
    const { sample } = this.widget;
    const { line } = this.reply;
    axes(plot, { ...this.editor.axes, title: TITLES.observed });
    if (!sample) return;
    const [[xs], ys] = [sample.columns, sample.y];
    if (line && ys.length <= 40) plot.clipped(() => sticks(plot, xs, ys, line, "residual"));
    this.editor.paint();
    const alpha = this.widget.faded ? 0.3 : 1;
    if (line) plot.clipped(() => straight(plot, line, { hue: "fit", width: 2.5, alpha }));
    this.paintMarks(plot, xs, ys);
  }

  /** The hovered and the selected row, which look the same in every plot. */
  private paintMarks(plot: Plot, xs: Float64Array, ys: Float64Array): void {
    const { hovered = -1, widget } = this;
    disc(plot, xs[hovered], ys[hovered], 8, "yours", 0.4);
    const row = widget.selected ?? -1;
    const [x, y] = [xs[row], ys[row]];
    if (Number.isNaN(x + y)) return;
    disc(plot, x, y, 9.5, "paper");
    disc(plot, x, y, 4.5, "yours");
    ring(plot, x, y, 8, "yours");
    const lift = plot.y(y) - plot.area.top < 28 ? -19 : 19;
    const style = { hue: "yours", align: "center", lift, maxWidth: 130 } as const;
    label(plot, tagOf(widget.table, row), x, y, style);
  }
}
