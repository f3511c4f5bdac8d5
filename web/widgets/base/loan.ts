/** What a figure lends to a code cell: its data, and room on its plot. */
import type { Sample } from "../../data/sample.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Axis } from "../../plot/scales.ts";

/** Something that is drawn over a figure, and is no part of its state. */
export interface Overlay {
  paint(plot: Plot): void;
  /** A sentence for the plot's description. */
  describe(): string;
}

export interface Overlays {
  all: Set<Overlay>;
  /** The plot of the response against one predictor, if the figure has one. It paints them. */
  on?: { plot: Plot; axes: Record<"x" | "y", Axis> };
}

export interface Loan {
  /** Neither this nor `problem` is there while the figure or its data is on its way. */
  sample?: Sample;
  problem?: string;
  overlays: Overlays;
}
