/** The reader's own line, held by two handles. */
import { disc, ring } from "../../plot/dots.ts";
import { type Straight, straight } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Domain } from "../../plot/scales.ts";
import { label } from "../../plot/text.ts";
import type { Handle } from "../point-editor/point-editor.ts";

const along = ([low, high]: Domain, share: number): number => low + share * (high - low);

export class YourLine {
  private readonly xs: number[];
  private readonly ys: number[];

  /** It starts level, across the middle of these axes. */
  constructor(
    readonly xDomain: Domain,
    yDomain: Domain,
    private readonly onMove: () => void,
  ) {
    this.xs = [along(xDomain, 0.15), along(xDomain, 0.85)];
    this.ys = [along(yDomain, 0.5), along(yDomain, 0.5)];
  }

  /** x₀, y₀, x₁, y₁. */
  get ends(): number[] {
    return [this.xs[0], this.ys[0], this.xs[1], this.ys[1]];
  }

  get line(): Straight {
    const [x, y, x1, y1] = this.ends;
    return { x, y, slope: (y1 - y) / (x1 - x) };
  }

  /** Each keeps to its own side of the other, so that the line is never vertical. */
  get handles(): Handle[] {
    const gap = (this.xDomain[1] - this.xDomain[0]) / 50;
    return ["left", "right"].map((side, i) => ({
      name: `The ${side} handle of your line`,
      x: this.xs[i],
      y: this.ys[i],
      move: (x, y) => {
        this.xs[i] = i ? Math.max(x, this.xs[0] + gap) : Math.min(x, this.xs[1] - gap);
        this.ys[i] = y;
        this.onMove();
      },
    }));
  }

  paint(plot: Plot): void {
    plot.clipped(() => straight(plot, this.line, { hue: "yours", dash: [9, 4] }));
    for (const { x, y } of this.handles) {
      disc(plot, x, y, 7, "paper");
      ring(plot, x, y, 7, "yours");
      disc(plot, x, y, 2.5, "yours");
    }
    label(plot, "your line", this.xs[0], this.ys[0], { hue: "yours", align: "center", lift: 19 });
  }
}
