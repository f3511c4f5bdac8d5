/** One quantity for each solver, over the stops of the slider. */
import type { SolversReply } from "../../data/replies/solvers.ts";
import { axes } from "../../plot/axes.ts";
import { type Domain, extent } from "../../plot/domain.ts";
import { disc } from "../../plot/dots.ts";
import { label } from "../../plot/labels.ts";
import { curve, fill, verticalRule } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { type Tick, ticksOf } from "../../plot/scales.ts";
import { spread, text, textWidth } from "../../plot/text.ts";
import { SOLVERS, type Solver } from "./solvers.ts";

export type Quantity = "size" | "rss";

const TITLES = { size: "Size of the coefficients", rss: "RSS" };
const TROUBLES = { size: "least squares explodes", rss: "the inverse misses the minimum" };
/** A solver that gave no answer is marked by a cross. */
const CROSS = { align: "center", size: 1.4, bold: true, halo: true } as const;
const UNITS = { size: "‖w‖", rss: "squared error left" };
/** The pseudoinverse is a broad pale band, so that `ols` can be seen to run inside it. */
const WIDTHS: Record<Solver, number> = { inverse: 1.6, pseudoinverse: 8, ols: 2, ridge: 2 };
/** An exact twin is a different problem, not a nearer one, so it stands apart, beyond the labels. */
const BREAK = 5;
/** A wild RSS leaves by the top, so that the milder failures still show. */
const RSS_RANGE = 1e4;
/** From this width in pixels, the solvers' full names fit in the break. */
const WIDE = 680;

export const placeOf = (stop: number, count: number): number =>
  stop && stop === count - 1 ? stop + BREAK : stop;

function heights(values: number[][], quantity: Quantity): Domain {
  const [low, high] = extent(...values.map((row) => row.filter((value) => value > 0))) ?? [1, 1];
  const top = Math.max(quantity === "rss" ? Math.min(high, low * RSS_RANGE) : high, low * 60);
  const room = (top / low) ** 0.08;
  return [low / room ** 2, top * room ** 1.5];
}

/** A log axis has no 0, so one is put at its foot if any value needs it. */
function ticksWithZero(domain: Domain, values: number[][]): Tick[] | undefined {
  if (!values.flat().includes(0)) return undefined;
  const [low, high] = domain;
  const above = ticksOf({ domain, log: true }, 3).filter(([at]) => at > low * (high / low) ** 0.12);
  return [[low, "0"], ...above];
}

export function paintCurves(
  plot: Plot,
  { gaps, stops }: SolversReply,
  stop: number,
  quantity: Quantity,
): void {
  const last = gaps.length - 1;
  const isWide = plot.width >= WIDE;
  const place = (at: number): number => placeOf(at, gaps.length);
  const solved = stops.flatMap((one, at) => (one ? [at] : []));
  const values = SOLVERS.map(({ solver }) =>
    stops.map((one) => one?.solutions[solver][quantity] ?? Number.NaN),
  );
  const domain = heights(
    quantity === "rss" ? values.map((row) => row.slice(0, -1)) : values,
    quantity,
  );
  const ticks = ticksOf({ domain: [gaps[last - 1], 1], log: true }, 4);
  axes(plot, {
    x: {
      domain: [-0.5, place(last) + 1],
      label: "gap closing",
      ticks: [
        ...ticks.reverse().map(([gap, words]): Tick => [-2 * Math.log10(gap), words]),
        [place(last), "0"],
      ],
    },
    y: { domain, log: true, label: UNITS[quantity], ticks: ticksWithZero(domain, values) },
    title: TITLES[quantity],
  });
  paintTrouble(plot, stops, quantity);
  verticalRule(plot, place(stop), { hue: "ink", width: 1, alpha: 0.5 });

  const within = (value: number): number => Math.min(Math.max(value, domain[0]), domain[1]);
  const near = solved.filter((at) => at < last);
  for (const i of [1, 0, 3, 2]) {
    const { solver, hue } = SOLVERS[i];
    const [width, alpha] = [WIDTHS[solver], solver === "pseudoinverse" ? 0.22 : 1];
    const ys = near.map((at) => Math.max(values[i][at], domain[0]));
    plot.clipped(() => curve(plot, near, ys, { hue, width, alpha }));
    for (const at of solved) {
      const [value, radius] = [within(values[i][at]), width / 2 + (at === stop ? 3 : 2)];
      const marked = at === stop || at === last || solved.length <= last;
      if (Number.isNaN(value))
        text(plot, "×", plot.x(place(at)), plot.area.top + 8, { hue, ...CROSS });
      else if (marked) disc(plot, place(at), value, radius, hue, alpha);
      if (Number.isNaN(value) && at === last && (isWide || quantity === "rss")) {
        label(plot, "singular", place(at) + 1, domain[1], {
          hue,
          bold: false,
          align: "right",
          lift: -22,
        });
      }
    }
  }
  const end = near[near.length - 1];
  const wanted = values.map((row) => plot.y(within(Number.isNaN(row[end]) ? Infinity : row[end])));
  const { top, bottom, left } = plot.area;
  spread(
    wanted,
    plot.palette.fontSize + 1,
    top + (quantity === "rss" ? 36 : 8),
    bottom - 7,
  ).forEach((y, i) => {
    const { name, brief, hue } = SOLVERS[i];
    text(plot, isWide ? name : brief, plot.x(end) + 9, y, { hue, bold: true });
  });
  // Its coefficients stop growing, which is no success.
  if (quantity === "size" && stops[end]?.solutions.inverse.lost && values[0][end] > 0) {
    const style = { hue: SOLVERS[0].hue, bold: false, align: "right", lift: -14 } as const;
    label(plot, "misses the best fit", end, within(values[0][end]), style);
  }
  const hint = solved.length < 3 ? "Move the slider to trace the curves" : "";
  text(plot, hint, left + 12, top + 10, { halo: true });
}

/** Tint the stops from the first at which this plot's trouble shows. */
function paintTrouble(plot: Plot, stops: SolversReply["stops"], quantity: Quantity): void {
  const near = stops.slice(0, -1);
  const first = near.findIndex((one) =>
    quantity === "size" ? one?.solutions.ols.exploded : one?.solutions.inverse.lost,
  );
  if (first < 0 || near.includes(null)) return;
  const { top, bottom } = plot.area;
  const [from, to] = [plot.x(first - 0.5), plot.x(near.length - 0.5)];
  const hue = quantity === "size" ? "fit" : "residual";
  fill(plot, hue, 0.07, (path) => path.rect(from, top, to - from, bottom - top));
  // The words stay clear of where the curves reach the top.
  const width = textWidth(plot, TROUBLES[quantity]);
  const x = Math.min(from + 6, to - width - (quantity === "size" ? 34 : 6));
  const crossed = near.some((one) => !one?.solutions.inverse.parameters);
  text(plot, TROUBLES[quantity], x, top + (crossed ? 26 : 10), { hue });
}
