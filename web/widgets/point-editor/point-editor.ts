/** Editable points on a plot: how they look, and how a pointer and the buttons work them. */
import { html, nothing, type TemplateResult } from "lit";
import { rowCount } from "../../data/table.ts";
import { disc, MANY, ring } from "../../plot/dots.ts";
import { type Drag, GRIP, listen } from "../../plot/gestures.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { Scatter } from "../../plot/scatter.ts";
import type { Cloud } from "../../plot/stacks.ts";
import { button } from "../controls/controls.ts";
import type { Cause } from "../state/store.ts";
import { KEYS, PointKeys } from "./point-keys.ts";
import { type Handle, Points, type PointsHost } from "./points.ts";
import type { EDITOR_CONTROLS } from "./state.ts";

type EditorControl = (typeof EDITOR_CONTROLS)[number];
/** `content`, unless `hide` names this control. */
type Control = (name: string, content: unknown) => unknown;

export class PointEditor {
  readonly points: Points;
  private readonly keys: PointKeys;
  /** The points as a drag found them: all but one can stay as drawn. */
  private dragging?: { row: number; cloud: Cloud };
  private scatter?: Scatter;
  private hovered?: number;
  /** So that a double click on empty space does not add a point and take it away again. */
  private addedBy = { press: -2, now: 0 };

  constructor(
    private readonly host: PointsHost,
    private readonly plot: Plot,
    private readonly handles: () => Handle[] = () => [],
  ) {
    const points = new Points(host, plot);
    this.points = points;
    host.overlays.on = points;
    this.keys = new PointKeys(points, handles, host.requestUpdate);
    plot.element.classList.add("editable");
    listen(plot, {
      grab: (at, reach, byTouch) => this.grab(at, reach, byTouch),
      grips: (at) => !!this.handleAt(at, GRIP) || (points.editable && points.isUnderFinger(at)),
      tap: (at, reach) => points.rowAt(at, reach) ?? this.add(at),
      doubleTap: (at, reach) => {
        if (this.addedBy.press < this.addedBy.now - 1) points.remove(points.rowAt(at, reach));
      },
      hover: (at, reach) => this.hover(at, reach),
    });
    host.store.watch(({ table: before }, cause) => {
      const { table } = points;
      const renumbered = before && table && rowCount(before) !== rowCount(table);
      if (renumbered || cause === "restored") this.hovered = this.dragging = undefined;
    });
  }

  get isDragging(): boolean {
    return !!this.dragging;
  }

  /** For a plot's description: what is selected, and how to work it. */
  get instructions(): string {
    const overlays = Array.from(this.host.overlays.all, (overlay) => overlay.describe());
    const keys = this.points.editable ? KEYS.spoken : KEYS.readonly;
    return [...overlays, this.selection, keys].filter(Boolean).join(" ");
  }

  /** What is selected, or where the keyboard's cursor is, in words. */
  get selection(): string {
    const { selected, sample } = this.points;
    if (selected === undefined || !sample) return this.keys.position;
    const place = this.points.place(sample.columns[0][selected], sample.y[selected]);
    return `Point ${selected + 1} of ${sample.y.length} is selected, at ${place}.`;
  }

  /** The points as they now stand, which during a drag is ahead of the reply. */
  paint(): void {
    const { plot, dragging, hovered } = this;
    const { cloud, selected } = this.points;
    if (!cloud) return;
    const still = dragging?.cloud ?? cloud;
    const scatter = this.scatterOf(still, dragging?.row);
    const { xs, ys } = cloud;
    const radius = (row: number): number => Math.max(scatter.radiusOf(plot, row), 3.6);
    plot.clipped(() => scatter.paint(plot));
    if (hovered !== undefined)
      disc(plot, xs[hovered], ys[hovered], radius(hovered) + 4, "point", 0.25);
    if (selected !== undefined) {
      const [x, y] = [xs[selected], ys[selected]];
      if (dragging || xs.length > MANY)
        scatter.paintRow(plot, selected, { x: plot.x(x), y: plot.y(y) });
      ring(plot, x, y, radius(selected) + 3.5, "ink");
    }
    this.keys.paint();
    for (const overlay of this.host.overlays.all) plot.finishes.push(() => overlay.paint(plot));
  }

  /** The plot, with these buttons over it. One that is pressed goes, and so hands the focus on. */
  render(names: EditorControl[], control: Control): TemplateResult {
    const { element, canvas } = this.plot;
    const buttons = this.points.editable
      ? names.map((name) => control(name, this.button(name)))
      : [];
    return html`<div class="scatter">
      <span class="floating" @click=${() => canvas.focus({ preventScroll: true })}>${buttons}</span>
      ${element}
    </div>`;
  }

  /** Each is there only while it has something to act on. Clear keeps its place in the toolbar. */
  button(name: EditorControl): TemplateResult | typeof nothing {
    const { points } = this;
    const { selected, sample, editable, hasSetAxes } = points;
    const any = !!sample?.y.length;
    if (name === "axes")
      return hasSetAxes && any ? button("Fit axes", () => points.fitAxes()) : nothing;
    if (!editable) return nothing;
    if (name === "clear") return button("Clear", () => points.clear(), any);
    return selected === undefined ? nothing : button("Remove point", () => points.remove(selected));
  }

  private scatterOf(cloud: Cloud, skip = -1): Scatter {
    if (this.scatter?.cloud !== cloud || this.scatter.skip !== skip) {
      this.scatter = new Scatter(cloud, skip);
    }
    return this.scatter;
  }

  private add(at: Pixel): number | undefined {
    const row = this.points.add(at);
    if (row !== undefined) this.addedBy.press = this.addedBy.now;
    return row;
  }

  private handleAt(at: Pixel, reach: number): Handle | undefined {
    const { x, y } = this.plot;
    return this.handles().find((it) => Math.hypot(x(it.x) - at.x, y(it.y) - at.y) < reach + 4);
  }

  private grab(at: Pixel, reach: number, byTouch: boolean): Drag | undefined {
    this.addedBy.now++;
    this.keys.rest();
    const handle = this.handleAt(at, reach);
    return handle ? this.dragHandle(handle) : this.dragPoint(at, reach, byTouch);
  }

  private dragHandle(handle: Handle): Drag {
    let cause: Cause = "step";
    return {
      move: (to) => {
        handle.move(...this.points.valuesAt(to), cause);
        cause = "amend";
      },
    };
  }

  private dragPoint(at: Pixel, reach: number, byTouch: boolean): Drag | undefined {
    const { plot, points } = this;
    const { cloud: before } = points;
    if (!before) return undefined;
    const found = points.rowAt(at, reach);
    if (found !== undefined) points.select(found);
    // A finger adds a point only by a tap, so that a stray swipe leaves none.
    const row = found ?? (byTouch ? undefined : this.add(at));
    if (row === undefined) return undefined;
    if (!points.editable) return byTouch ? undefined : { move() {} };
    const from =
      found === undefined ? at : { x: plot.x(before.xs[row]), y: plot.y(before.ys[row]) };
    let cause: Cause = found === undefined ? "amend" : "step";
    let mine = points.table;
    return {
      move: (to) => {
        // If anything else has changed the table, this row may no longer be the one in hand.
        if (points.table !== mine) return;
        this.dragging ??= { row, cloud: points.cloud ?? before };
        points.select(row);
        points.move(row, { x: from.x + to.x - at.x, y: from.y + to.y - at.y }, cause);
        [cause, mine] = ["amend", points.table];
      },
      end: () => {
        this.dragging = undefined;
        this.host.requestUpdate();
      },
    };
  }

  private hover(at: Pixel | undefined, reach: number): string | undefined {
    const row = at && this.points.rowAt(at, reach);
    if (row !== this.hovered) this.host.requestUpdate();
    this.hovered = row;
    if (at && this.handleAt(at, reach)) return "grab";
    if (!this.points.editable) return row === undefined ? undefined : "pointer";
    return row === undefined ? "crosshair" : "grab";
  }
}
