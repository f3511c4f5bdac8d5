/** One quantity for each solver, over the stops of the slider. */
import { axes } from "../../plot/axes.ts";
import { disc } from "../../plot/dots.ts";
import { curve, verticalRule } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { type Domain, extent, ticksOf } from "../../plot/scales.ts";
import { label, spread, text } from "../../plot/text.ts";
import type { Solver, SolversReply } from "./element.ts";
import { SOLVERS } from "./solvers.ts";

export type Quantity = "size" | "rss";

const TITLES = { size: "Size of the weights", rss: "RSS" };
const UNITS = { size: "‖w‖", rss: "squared error left" };
/** The pseudoinverse is a broad pale band, so that `ols` can be seen to run inside it. */
const WIDTHS: Record<Solver, number> = { inverse: 1.6, pseudoinverse: 8, ols: 2, ridge: 2 };
/** An exact twin is a different problem, not a nearer one, so it stands apart on the axis. */
const BREAK = 1.5;
/** A wild RSS leaves by the top, so that the milder failures still show. */
const RSS_RANGE = 1e4;

export const placeOf = (stop: number, count: number): number =>
  stop && stop === count - 1 ? stop + BREAK : stop;

function heights(values: number[][], quantity: Quantity): Domain {
  const [low, high] = extent(...values.map((row) => row.filter((value) => value > 0))) ?? [1, 1];
  const top = Math.max(quantity === "rss" ? Math.min(high, low * RSS_RANGE) : high, low * 60);
  const room = (top / low) ** 0.08;
  return [low / room ** 2, top * room];
}

export function paintCurves(
  plot: Plot,
  { gaps, stops }: SolversReply,
  stop: number,
  quantity: Quantity,
): void {
  const last = gaps.length - 1;
  const place = (at: number): number => placeOf(at, gaps.length);
  const solved = stops.flatMap((one, at) => (one ? [at] : []));
  const values = SOLVERS.map(({ solver }) =>
    stops.map((one) => one?.solutions[solver][quantity] ?? Number.NaN),
  );
  const domain = heights(values, quantity);
  const ticks = ticksOf({ domain: [gaps[last - 1], 1], log: true }, 4);
  axes(plot, {
    x: {
      domain: [-0.5, place(last) + 0.8],
      label: "gap closing",
      ticks: [
        ...ticks.reverse().map(([gap, words]): [number, string] => [-2 * Math.log10(gap), words]),
        [place(last), "0"],
      ],
    },
    y: { domain, log: true, label: UNITS[quantity] },
    title: TITLES[quantity],
    right: 50,
  });
  verticalRule(plot, place(stop), { hue: "ink", width: 1, alpha: 0.5 });

  const within = (value: number): number => Math.min(Math.max(value, domain[0]), domain[1]);
  const near = solved.filter((at) => at < last);
  for (const i of [1, 0, 3, 2]) {
    const { solver, hue } = SOLVERS[i];
    const [width, alpha] = [WIDTHS[solver], solver === "pseudoinverse" ? 0.22 : 1];
    const ys = near.map((at) => Math.max(values[i][at], domain[0]));
    plot.clipped(() => curve(plot, near, ys, { hue, width, alpha }));
    for (const at of solved) {
      const [value, radius] = [within(values[i][at]), width / 2 + (at === stop ? 3 : 1.2)];
      const marked = at === stop || at === last || solved.length <= last;
      if (Number.isNaN(value)) label(plot, "×", place(at), domain[1], { hue, ...CROSS });
      else if (marked) disc(plot, place(at), value, radius, hue, alpha);
    }
  }
  const end = solved[solved.length - 1];
  const wanted = values.map((row) => plot.y(within(Number.isNaN(row[end]) ? Infinity : row[end])));
  const { top, bottom, left, right } = plot.area;
  spread(wanted, plot.palette.fontSize + 1, top + 8, bottom - 4).forEach((y, i) => {
    text(plot, SOLVERS[i].brief, right + 4, y, { hue: SOLVERS[i].hue, bold: true });
  });
  const hint = solved.length < 3 ? "Move the slider to trace the curves" : "";
  text(plot, hint, left + 12, top + 26, { halo: true });
}

const CROSS = { align: "center", size: 1.4 } as const;
