/** The size of each power's coefficient, on a log scale. */
import type { Fitted } from "../../data/replies/poly.ts";
import { axes } from "../../plot/axes.ts";
import { extent } from "../../plot/domain.ts";
import { short } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import { fill } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Axis } from "../../plot/scales.ts";
import { text } from "../../plot/text.ts";
import { degreeAxis } from "./error-plot.ts";

const MOST_DECADES = 9;

function bars(plot: Plot, sizes: number[], hue: Hue, alpha: number): void {
  const { bottom } = plot.area;
  const width = 0.68 * (plot.x(2) - plot.x(1));
  fill(plot, hue, alpha, (path) => {
    sizes.forEach((size, k) => {
      const height = size ? Math.max(bottom - plot.y(size), 1.5) : 0;
      path.rect(plot.x(k + 1) - width / 2, bottom - height, width, height);
    });
  });
}

export function paintCoefficients(plot: Plot, variable: string, fit?: Fitted): void {
  const sizes = Array.from(fit?.parameters.subarray(1) ?? [], Math.abs);
  const before = Array.from(fit?.unpenalized ?? [], Math.abs);
  const [low, high] = extent([...sizes, ...before].filter(Boolean)) ?? [1, 1];
  const floor = Math.max(Math.min(low / 5, high / 100), high / 10 ** MOST_DECADES);
  const headroom = (high / floor) ** 0.25;
  const y: Axis = {
    label: "size of coefficient",
    log: true,
    domain: [floor, high * headroom],
    ticks: fit?.largest || before.length ? undefined : [],
  };
  axes(plot, { x: degreeAxis(`power of ${variable}`, 1), y });
  if (!fit) return;
  const hue = fit.penalty ?? "fit";
  bars(plot, before, "fit", 0.16);
  bars(plot, sizes, hue, 0.9);
  sizes.forEach((size, k) => {
    if (!size) text(plot, "0", plot.x(k + 1), plot.area.bottom - 7, { hue, align: "center" });
  });
  const largest = Math.max(0, ...sizes);
  const above = { align: "center", lift: 9 } as const;
  if (largest) {
    // Over the first bar, a centred label would run into the ticks.
    const power = Math.max(sizes.indexOf(largest) + 1, 1.3);
    label(plot, short(largest), power, largest, { ...above, hue });
  }
  if (high > largest * headroom && before.length) {
    label(plot, "no penalty", before.indexOf(high) + 1, high, {
      ...above,
      hue: "fit",
      bold: false,
    });
  }
}
