/** The keyboard's way to do everything that a pointer does to the points. */
import { ring } from "../../plot/dots.ts";
import { arrowStep, listenToKeys } from "../../plot/gestures.ts";
import { stroke } from "../../plot/lines.ts";
import type { Pixel } from "../../plot/plot.ts";
import { text } from "../../plot/text.ts";
import type { Handle, Points } from "./points.ts";

export const KEYS = {
  spoken:
    "Arrow keys move the cursor or the selected point, and Enter adds a point. N and P select the next and previous point, Delete removes it, Escape lets it go, and Control Z undoes.",
  shown: ["Arrows move · Enter adds", "N, P select · Delete removes"],
  readonly: "N and P select the next and previous point.",
};

export const NEXT: Record<string, number> = {
  n: 1,
  "]": 1,
  pagedown: 1,
  p: -1,
  "[": -1,
  pageup: -1,
};

export class PointKeys {
  /** Where Enter adds a point, as shares of the plot's width and height. */
  private cursor = { x: 0.5, y: 0.5 };
  private handle?: number;
  private inUse = false;
  /** A run of arrow keys is one step to undo. */
  private nudging = false;

  constructor(
    private readonly points: Points,
    private readonly handles: () => Handle[],
    refresh: () => void,
  ) {
    const { canvas } = points.plot;
    listenToKeys(points.plot, (event) => {
      const used = this.press(event);
      this.inUse ||= used;
      if (used) refresh();
      return used;
    });
    for (const type of ["focus", "blur"]) {
      canvas.addEventListener(type, () => {
        this.inUse = type === "focus" && canvas.matches(":focus-visible");
        this.nudging = false;
        refresh();
      });
    }
  }

  /** The pointer has taken over. */
  rest(): void {
    this.inUse = this.nudging = false;
    this.handle = undefined;
  }

  get position(): string {
    const { points, held } = this;
    if (held) return `${held.name} is selected, at ${points.place(held.x, held.y)}.`;
    if (!this.inUse || !points.editable) return "";
    return `The cursor is at ${points.place(...points.valuesAt(this.at))}.`;
  }

  paint(): void {
    const { points, held, at } = this;
    const { plot } = points;
    if (!this.inUse) return;
    const hints = points.editable ? KEYS.shown : ["N, P select"];
    hints.forEach((hint, line) => {
      const y = plot.area.bottom - 16 * (hints.length - line) + 4;
      text(plot, hint, plot.area.right - 4, y, { align: "right", halo: true });
    });
    if (held) ring(plot, held.x, held.y, 11, "ink");
    if (held || points.selected !== undefined || !points.editable) return;
    stroke(plot, { hue: "ink", width: 1.5 }, (path) => {
      for (const [dx, dy] of [
        [9, 0],
        [0, 9],
      ]) {
        path.moveTo(at.x - dx, at.y - dy);
        path.lineTo(at.x + dx, at.y + dy);
      }
    });
  }

  private get held(): Handle | undefined {
    return this.handle === undefined ? undefined : this.handles()[this.handle];
  }

  private get at(): Pixel {
    const { width, height } = this.points.plot;
    return { x: this.cursor.x * width, y: this.cursor.y * height };
  }

  private press(event: KeyboardEvent): boolean {
    const { points } = this;
    const key = event.key.toLowerCase();
    const step = arrowStep(event);
    const holding = points.selected !== undefined || !!this.held;
    if (!step) this.nudging &&= key === "shift";
    if (event.ctrlKey || event.metaKey) return false;
    if (step) this.nudge(step);
    else if (Object.hasOwn(NEXT, key)) this.selectNext(NEXT[key]);
    else if (holding && ["escape", "enter", " "].includes(key)) this.hold({});
    else if (key === "enter" || key === " ") points.add(this.at);
    else if (key === "delete" || key === "backspace") {
      points.remove(points.selected ?? points.rowAt(this.at, 9));
    } else return false;
    return true;
  }

  private nudge(step: Pixel): void {
    const { points, held } = this;
    const { plot, selected, cloud } = points;
    const cause = this.nudging ? "amend" : "step";
    const from = (x: number, y: number): Pixel => ({
      x: plot.x(x) + step.x,
      y: plot.y(y) + step.y,
    });
    if (held) held.move(...points.valuesAt(from(held.x, held.y)), cause);
    else if (selected !== undefined && cloud) {
      const to = from(cloud.xs[selected], cloud.ys[selected]);
      // A row that is left out may be selected, but has no place to move from.
      if (!Number.isNaN(to.x + to.y)) points.move(selected, to, cause, step.x ? "x" : "y");
    } else {
      const { x, y } = plot.clamp({ x: this.at.x + step.x, y: this.at.y + step.y });
      this.cursor = { x: x / plot.width, y: y / plot.height };
    }
    this.nudging = !!held || selected !== undefined;
  }

  /** Go round the handles, and then the points from left to right. */
  private selectNext(direction: number): void {
    const { points } = this;
    const handles = this.handles().length;
    const { cloud } = points;
    const handle = (this.handle ?? (direction > 0 ? -1 : handles)) + direction;
    const inHandles = this.held || (points.selected === undefined && direction > 0);
    const after = (row?: number): number | undefined =>
      cloud && neighbour(cloud.xs, cloud.ys, row, direction);
    const row = after(points.selected);
    if (inHandles && handle >= 0 && handle < handles) this.hold({ handle });
    else if (row === undefined && handles) this.hold({ handle: direction > 0 ? 0 : handles - 1 });
    else this.hold({ row: row ?? after() });
  }

  private hold({ handle, row }: { handle?: number; row?: number }): void {
    this.handle = handle;
    this.points.select(row);
  }
}

/** The next complete row in order of x, or the first if there is no current one. */
export function neighbour(
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  current: number | undefined,
  direction: number,
): number | undefined {
  const isAfter = (a: number, b: number): boolean => direction * (xs[a] - xs[b] || a - b) > 0;
  let best: number | undefined;
  for (let row = 0; row < xs.length; row++) {
    if (Number.isNaN(xs[row] + ys[row]) || (current !== undefined && !isAfter(row, current)))
      continue;
    if (best === undefined || isAfter(best, row)) best = row;
  }
  return best;
}
