/** The λ axis that the plots share: logarithmic, with a place of its own for exactly 0. */
import type { PathReply } from "../../data/replies/path.ts";
import { axes, type Layout } from "../../plot/axes.ts";
import { stroke } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { text } from "../../plot/text.ts";

const ZERO_GAP = 26;

/** `inset` keeps room to the left of λ = 0, for labels. */
export function lambdaAxes(plot: Plot, { range }: PathReply, layout: Omit<Layout, "x">): void {
  const inset = (layout.inset ?? 6) + ZERO_GAP;
  axes(plot, { ...layout, inset, x: { domain: range, log: true, label: "λ" } });
  const [zero, below] = [pixelOf(plot, 0), plot.area.bottom + plot.palette.fontSize / 2 + 6];
  text(plot, "0", zero, below, { align: "right" });
  text(plot, "least squares", zero + 14, below + plot.palette.fontSize + 3, { align: "right" });
  // The conventional mark of a break in an axis.
  stroke(plot, { hue: "muted", width: 1 }, (path) => {
    for (const x of [zero + 8, zero + 12]) {
      path.moveTo(x, plot.area.bottom + 3);
      path.lineTo(x + 3, plot.area.bottom - 3);
    }
  });
}

export function pixelOf(plot: Plot, lambda: number): number {
  const [start, end] = plot.x.range();
  return lambda === 0 ? start - ZERO_GAP : Math.min(Math.max(plot.x(lambda), start), end);
}

export function stopNearest(plot: Plot, { lambdas }: PathReply, x: number): number {
  const distances = Array.from(lambdas, (lambda) => Math.abs(pixelOf(plot, lambda) - x));
  return distances.indexOf(Math.min(...distances));
}

export function cursor(plot: Plot, lambda: number): void {
  stroke(plot, { hue: "ink", width: 1.25, alpha: 0.8 }, (path) => {
    path.moveTo(pixelOf(plot, lambda), plot.area.top - 3);
    path.lineTo(pixelOf(plot, lambda), plot.area.bottom);
  });
}
