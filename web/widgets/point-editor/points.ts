/** The points of a one-predictor sample on a plot, and what can be done to them by any means. */
import { type Cells, withCells, withoutRow, withoutRows, withRow } from "../../data/edits.ts";
import type { Sample } from "../../data/sample.ts";
import { isNumeric, rowCount, type Table } from "../../data/table.ts";
import { roundedDate } from "../../plot/days.ts";
import { nearest } from "../../plot/dots.ts";
import { short } from "../../plot/format.ts";
import { distance, GRIP } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { dateText } from "../../plot/scales.ts";
import { holdsDates } from "../state/columns.ts";
import type { Cause, Store } from "../state/store.ts";
import { type Axes, axesOf } from "./axes.ts";
import { cloudOf, type NamedCloud } from "./cloud.ts";
import type { PointsState } from "./state.ts";

export interface PointsHost {
  store: Store<PointsState>;
  answers: { readonly sample?: Sample };
  /** What code cells draw over the points. The figure is told where those are. */
  overlays: { all: Set<{ paint(plot: Plot): void; describe(): string }>; on?: object };
  select(row: number | undefined): void;
  requestUpdate(): void;
}

/** Something besides the points that can be dragged, or picked and moved with the keys. */
export interface Handle {
  name: string;
  x: number;
  y: number;
  move(x: number, y: number, cause: Cause): void;
}

/** By how many pixels a point must be nearer than the next, to be plainly the one that is meant. */
const CLEAR_LEAD = 8;

export class Points {
  constructor(
    private readonly host: PointsHost,
    readonly plot: Plot,
  ) {}

  get table(): Table | undefined {
    return this.host.store.value.table;
  }

  get sample(): Sample | undefined {
    return this.host.answers.sample;
  }

  get editable(): boolean {
    return !this.host.store.value.readonly;
  }

  get cloud(): NamedCloud | undefined {
    return this.sample && cloudOf(this.sample, this.host.store.value);
  }

  get axes(): Axes {
    return axesOf(this.sample, this.host.store.value);
  }

  /** An edit, or the reader, has stopped the axes from following the points. */
  get hasSetAxes(): boolean {
    const { xRange, yRange, xLimits, yLimits } = this.host.store.value;
    return !!(xRange || yRange || xLimits || yLimits);
  }

  /** The selected row, if it exists. */
  get selected(): number | undefined {
    const { selected = Infinity } = this.host.store.value;
    return selected < (this.sample?.y.length ?? 0) ? selected : undefined;
  }

  select(row: number | undefined): void {
    this.host.select(row);
  }

  fitAxes(): void {
    const free = { xRange: undefined, yRange: undefined, xLimits: undefined, yLimits: undefined };
    this.host.store.change(free);
  }

  /** After an edit that was not made on the plot, the axes go back to following the points. */
  refit(): void {
    this.host.store.change({ xRange: undefined, yRange: undefined }, "amend");
  }

  edit(change: (table: Table) => Table, cause: Cause = "step"): void {
    const { table, editable } = this;
    if (table && editable) this.host.store.change({ table: change(table) }, cause);
  }

  /** The new point's row, unless none can be added there. */
  add(at: Pixel): number | undefined {
    const { table, editable } = this;
    const inside = this.plot.clamp(at);
    this.select(undefined);
    if (!table || !this.sample || !editable) return undefined;
    if (Math.hypot(inside.x - at.x, inside.y - at.y) > 6) return undefined;
    this.edit((before) => withRow(before, new Map([...this.likeNearest(at), ...this.cellsAt(at)])));
    return rowCount(table);
  }

  move(row: number, to: Pixel, cause: Cause, only?: "x" | "y"): void {
    this.edit((table) => withCells(table, row, this.cellsAt(to, only)), cause);
  }

  remove(row: number | undefined, cause?: Cause): void {
    if (row === undefined || !this.editable) return;
    this.edit((table) => withoutRow(table, row), cause);
    this.select(undefined);
  }

  clear(): void {
    this.edit(withoutRows);
    this.select(undefined);
  }

  /** The selected point keeps its claim against any that is only a little nearer. */
  rowAt(at: Pixel, reach: number): number | undefined {
    const { plot, cloud, selected } = this;
    if (!cloud) return undefined;
    const row = nearest(plot, cloud.xs, cloud.ys, at, reach);
    if (row === undefined || selected === undefined) return row;
    return this.away(selected, at) <= Math.min(reach, this.away(row, at) + reach / 3)
      ? selected
      : row;
  }

  /** Whether a finger is on one point in particular. In a crowd, only the selected one counts. */
  isUnderFinger(at: Pixel): boolean {
    const { plot, cloud } = this;
    const row = this.rowAt(at, GRIP);
    if (!cloud || row === undefined) return false;
    const rival = nearest(plot, cloud.xs, cloud.ys, at, this.away(row, at) + CLEAR_LEAD, row);
    return row === this.selected || rival === undefined;
  }

  /** Where a pixel is in the data, with no more digits than a pixel can tell apart. */
  valuesAt(pixel: Pixel): [x: number, y: number] {
    const at = this.plot.clamp(pixel);
    return (["x", "y"] as const).map((side) => {
      const { invert } = this.plot[side];
      const value = invert(at[side]);
      const resolution = Math.abs(invert(at[side] + 0.5) - value);
      const name = side === "x" ? this.sample?.names[0] : this.sample?.response;
      if (name && holdsDates(this.table, name)) return roundedDate(value, resolution);
      const places = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(resolution));
      return places < 0 ? 0 : Number(value.toPrecision(Math.min(17, places + 1)));
    }) as [number, number];
  }

  /** A place in the data, in words. */
  place(x: number, y: number): string {
    const { names: [predictor] = ["x"], response = "y" } = this.sample ?? {};
    const toTheSecond = (days: number): string => dateText(days).replace(/\.\d{3}$/, "");
    const word = (name: string, value: number): string =>
      `${name} = ${holdsDates(this.table, name) ? toTheSecond(value) : short(value, 4)}`;
    return `${word(predictor, x)}, ${word(response, y)}`;
  }

  /** A new point takes the weight and the group of the one nearest to it. */
  private likeNearest(at: Pixel): Cells {
    const { weights, group } = this.sample as Sample;
    const { xs, ys } = this.cloud as NamedCloud;
    const row = nearest(this.plot, xs, ys, at, Infinity);
    const cells: Cells = new Map();
    for (const column of this.table?.columns ?? []) {
      if (column.name !== weights?.name && column.name !== group?.name) continue;
      const first = isNumeric(column) ? 1 : Math.min(0, column.ends.length - 1);
      cells.set(column.name, row === undefined ? first : column.values[row]);
    }
    return cells;
  }

  private away(row: number, from: Pixel): number {
    const { columns, y } = this.sample as Sample;
    return distance(from, { x: this.plot.x(columns[0][row]), y: this.plot.y(y[row]) });
  }

  private cellsAt(at: Pixel, only?: "x" | "y"): Cells {
    const { names, response } = this.sample as Sample;
    const [x, y] = this.valuesAt(at);
    const cells: Cells = new Map();
    if (only !== "y") cells.set(names[0], x);
    if (only !== "x") cells.set(response, y);
    return cells;
  }
}
