/** The points of a one-predictor sample on a plot: add, select, move and remove, with undo. */
import { html, nothing, type TemplateResult } from "lit";
import { type Cells, withCells, withoutRow, withoutRows, withRow } from "../../data/edits.ts";
import { History } from "../../data/history.ts";
import type { Sample } from "../../data/sample.ts";
import { originOf, type Table } from "../../data/table.ts";
import { disc, dotRadius, dots, nearest, ring } from "../../plot/dots.ts";
import { short } from "../../plot/format.ts";
import { type Drag, listen } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { type Axis, type Domain, dateText, extent, padded } from "../../plot/scales.ts";
import type { Figure } from "../base/figure.ts";
import { button } from "../controls/controls.ts";
import { KEYS, PointKeys } from "./point-keys.ts";

/** Something besides the points that can be dragged, or picked and moved with the keys. */
export interface Handle {
  name: string;
  x: number;
  y: number;
  move(x: number, y: number): void;
}

export class PointEditor {
  private readonly history = new History();
  private readonly keys: PointKeys;
  private frame?: { origin: object; names: string; x: Domain; y: Domain };
  /** The columns as a drag found them: all but one of their points can stay as drawn. */
  private dragging?: { row: number; sample: Sample };
  private hovered?: number;
  /** So that a double click on empty space does not add a point and take it away again. */
  private addedBy = { press: -2, now: 0 };

  constructor(
    readonly figure: Figure,
    readonly plot: Plot,
    readonly handles: () => Handle[] = () => [],
  ) {
    plot.element.classList.add("editable");
    this.keys = new PointKeys(this);
    listen(plot, {
      grab: (at, reach, byTouch) => this.grab(at, reach, byTouch),
      tap: (at, reach) => this.rowAt(at, reach) ?? this.add(at),
      doubleTap: (at, reach) => {
        if (this.addedBy.press < this.addedBy.now - 1) this.remove(this.rowAt(at, reach));
      },
      hover: (at, reach) => this.hover(at, reach),
    });
  }

  get widget(): Figure["widget"] {
    return this.figure.widget;
  }

  get isDragging(): boolean {
    return !!this.dragging;
  }

  /** The axes. They follow new data and `refit`, and never an edit. */
  get axes(): { x: Axis; y: Axis } {
    const { table, sample } = this.widget;
    if (!table || !sample) return { x: { domain: [0, 10] }, y: { domain: [0, 10] } };
    const [origin, names] = [originOf(table), `${sample.names[0]}\n${sample.response}`];
    if (this.frame?.origin !== origin || this.frame.names !== names) {
      const [x, y] = [padded(extent(sample.columns[0])), padded(extent(sample.y), 0.15)];
      this.frame = { origin, names, x, y };
    }
    const axis = (label: string, domain: Domain): Axis => ({
      label,
      domain,
      dates: this.figure.holdsDates(label),
    });
    return { x: axis(sample.names[0], this.frame.x), y: axis(sample.response, this.frame.y) };
  }

  /** The selected row, if it still exists. */
  get selected(): number | undefined {
    const { selected, sample } = this.widget;
    return selected !== null && sample && selected < sample.y.length ? selected : undefined;
  }

  /** The points as they now stand, which during a drag is ahead of `widget.shown`. */
  paint(): void {
    const { plot, dragging, selected, hovered } = this;
    const { sample } = this.widget;
    if (!sample) return;
    const [still, [xs], ys] = [dragging?.sample ?? sample, sample.columns, sample.y];
    const radius = Math.max(dotRadius(ys.length), 3.6);
    plot.clipped(() => dots(plot, still.columns[0], still.y, { skip: dragging?.row }));
    if (hovered !== undefined) disc(plot, xs[hovered], ys[hovered], radius + 4, "point", 0.25);
    if (selected !== undefined) {
      disc(plot, xs[selected], ys[selected], radius, "point");
      ring(plot, xs[selected], ys[selected], radius + 3.5, "ink");
    }
    this.keys.paint();
  }

  /** Undo, Redo, Remove, Clear and Fit axes, less any that `hide` names. */
  buttons(): TemplateResult {
    const { widget, history } = this;
    const { table } = widget;
    if (table) history.observe(table);
    const any = !!widget.sample?.y.length;
    const shows = (name: string): boolean => widget.editable && widget.shows(name);
    return html`
      ${shows("undo") ? button("Undo", () => this.undo(), history.canUndo) : nothing}
      ${shows("undo") ? button("Redo", () => this.redo(), history.canRedo) : nothing}
      ${shows("remove") ? button("Remove point", () => this.remove(this.selected), this.selected !== undefined) : nothing}
      ${shows("clear") ? button("Clear", () => this.clear(), any) : nothing}
      ${shows("axes") ? button("Fit axes", () => this.refit(), any) : nothing}
    `;
  }

  /** For a plot's description: what is selected, and how to work it. */
  get instructions(): string {
    return `${this.selection} ${this.widget.editable ? KEYS.spoken : KEYS.readonly}`.trim();
  }

  /** What is selected, or where the keyboard's cursor is, in words. */
  get selection(): string {
    const { sample } = this.widget;
    if (this.selected === undefined || !sample) return this.keys.position;
    const place = this.place(sample.columns[0][this.selected], sample.y[this.selected]);
    return `Point ${this.selected + 1} of ${sample.y.length} is selected, at ${place}.`;
  }

  place(x: number, y: number): string {
    const word = ({ label, dates }: Axis, value: number): string =>
      `${label} = ${dates ? dateText(value) : short(value, 4)}`;
    return `${word(this.axes.x, x)}, ${word(this.axes.y, y)}`;
  }

  refit(): void {
    this.frame = undefined;
    this.figure.refresh();
  }

  /** Make an edit. With `amend` it joins the previous step of the history. */
  edit(change: (table: Table) => Table, amend = false): void {
    const { table, editable } = this.widget;
    if (!table || !editable) return;
    this.history.observe(table);
    this.widget.table = change(table);
    this.history.observe(this.widget.table, amend);
  }

  add(at: Pixel): number | undefined {
    const { table, editable } = this.widget;
    const inside = this.plot.clamp(at);
    if (!table || !editable || Math.hypot(inside.x - at.x, inside.y - at.y) > 6) {
      this.widget.select(null);
      return undefined;
    }
    this.edit((before) => withRow(before, this.cellsAt(at)));
    this.addedBy.press = this.addedBy.now;
    this.widget.select(null);
    return table.columns[0].values.length;
  }

  move(row: number, to: Pixel, amend: boolean, only?: "x" | "y"): void {
    this.edit((table) => withCells(table, row, this.cellsAt(to, only)), amend);
  }

  remove(row: number | undefined): void {
    if (row === undefined || !this.widget.editable) return;
    this.edit((table) => withoutRow(table, row));
    this.deselect();
  }

  undo(): void {
    this.travel(this.history.undo());
  }

  redo(): void {
    this.travel(this.history.redo());
  }

  rowAt(at: Pixel, reach: number): number | undefined {
    const { sample } = this.widget;
    return sample && nearest(this.plot, sample.columns[0], sample.y, at, reach);
  }

  /** Where a pixel is in the data, with no more digits than a pixel can tell apart. */
  valuesAt(pixel: Pixel): [x: number, y: number] {
    const at = this.plot.clamp(pixel);
    return (["x", "y"] as const).map((side) => {
      const { invert } = this.plot[side];
      const value = invert(at[side]);
      const resolution = Math.abs(invert(at[side] + 0.5) - value);
      const places = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(resolution));
      return places < 0 ? 0 : Number(value.toPrecision(Math.min(17, places + 1)));
    }) as [number, number];
  }

  private cellsAt(at: Pixel, only?: "x" | "y"): Cells {
    const { names, response } = this.widget.sample as Sample;
    const [x, y] = this.valuesAt(at);
    const cells: Cells = new Map();
    if (only !== "y") cells.set(names[0], x);
    if (only !== "x") cells.set(response, y);
    return cells;
  }

  private clear(): void {
    this.edit(withoutRows);
    this.deselect();
  }

  private travel(table: Table | undefined): void {
    if (!table || !this.widget.editable) return;
    this.widget.table = table;
    this.deselect();
  }

  private deselect(): void {
    this.hovered = this.dragging = undefined;
    this.widget.select(null);
  }

  private handleAt(at: Pixel, reach: number): Handle | undefined {
    const { x, y } = this.plot;
    return this.handles().find((it) => Math.hypot(x(it.x) - at.x, y(it.y) - at.y) < reach + 4);
  }

  private grab(at: Pixel, reach: number, byTouch: boolean): Drag | undefined {
    const { plot, widget } = this;
    const { sample } = widget;
    this.addedBy.now++;
    this.keys.rest();
    const handle = this.handleAt(at, reach);
    if (handle) return { move: (to) => handle.move(...this.valuesAt(to)) };
    if (!sample) return undefined;
    const found = this.rowAt(at, reach);
    if (found !== undefined) widget.select(found);
    // A finger on empty space may be starting to scroll, so it adds a point only when it lifts.
    const row = found ?? (byTouch ? undefined : this.add(at));
    if (row === undefined) return undefined;
    if (!widget.editable) return byTouch ? undefined : { move() {} };
    const from =
      found === undefined ? at : { x: plot.x(sample.columns[0][row]), y: plot.y(sample.y[row]) };
    let amend = found === undefined;
    let mine = widget.table;
    return {
      move: (to) => {
        // If anything else has changed the table, this row may no longer be the one in hand.
        if (widget.table !== mine) return;
        this.dragging ??= { row, sample };
        widget.select(row);
        this.move(row, { x: from.x + to.x - at.x, y: from.y + to.y - at.y }, amend);
        [amend, mine] = [true, widget.table];
      },
      end: () => {
        this.dragging = undefined;
        this.figure.refresh();
      },
    };
  }

  private hover(at: Pixel | undefined, reach: number): string | undefined {
    const row = at && this.rowAt(at, reach);
    if (row !== this.hovered) this.figure.refresh();
    this.hovered = row;
    if (at && this.handleAt(at, reach)) return "grab";
    if (!this.widget.editable) return row === undefined ? undefined : "pointer";
    return row === undefined ? "crosshair" : "grab";
  }
}
