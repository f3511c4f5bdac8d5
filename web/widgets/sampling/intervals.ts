/** The latest samples' 95% intervals, side by side, across the true slope. */
import type { Simulated } from "../../data/replies/sampling.ts";
import { axes } from "../../plot/axes.ts";
import { disc } from "../../plot/dots.ts";
import { whole } from "../../plot/format.ts";
import { DASHED, horizontalRule, stroke } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { text } from "../../plot/text.ts";

const MOST_SHOWN = 100;
const LEAST_ROOM = 20;

export function paintIntervals(plot: Plot, reply: Simulated, count: number): void {
  const { slopes, margins, marked, bins, line } = reply;
  const first = Math.max(count - MOST_SHOWN, 0);
  const room = Math.max(count - first, LEAST_ROOM);
  axes(plot, {
    // Samples are only counted along x, so like categories they get no grid.
    x: { domain: [first + 0.3, first + room + 0.7], hasCategories: true },
    y: { label: "slope, with its 95% interval", domain: [bins.low, bins.high] },
  });
  const spacing = (plot.area.right - plot.area.left) / room;
  const draws = Array.from({ length: count - first }, (_, k) => first + k);
  const [hits, misses] = [0, 1].map((mark) => draws.filter((draw) => marked[draw] === mark));
  const trace = (chosen: number[]) => (path: CanvasPath) => {
    for (const draw of chosen) {
      for (const side of [-1, 1]) {
        const end = { x: plot.x(draw + 1), y: plot.y(slopes[draw] + side * margins[draw]) };
        const { x, y } = plot.clamp(end);
        if (side < 0) path.moveTo(x, y);
        else path.lineTo(x, y);
      }
    }
  };
  const width = Math.min(spacing / 2.5, 2.5);
  stroke(plot, { hue: "fit", width, alpha: 0.5 }, trace(hits));
  stroke(plot, { hue: "residual", width: 1.5 * width }, trace(misses));
  plot.clipped(() => {
    for (const draw of hits) disc(plot, draw + 1, slopes[draw], 1.1 * width, "fit");
    for (const draw of misses) disc(plot, draw + 1, slopes[draw], width + 1.5, "residual");
  });
  horizontalRule(plot, line.slope, { hue: "ink", width: 1.25, dash: DASHED });
  const tally = `${whole(misses.length)} of ${first ? "these " : ""}${whole(draws.length)} miss`;
  const style = { hue: "residual", bold: true, align: "right" } as const;
  if (count > 1) text(plot, tally, plot.area.right, plot.palette.fontSize / 2 + 3, style);
}
