/** Axes on which a unit is as long across as it is up, so that circles and right angles look true. */
import { axes, type Layout } from "./axes.ts";
import type { Plot } from "./plot.ts";
import type { Axis } from "./scales.ts";

function widened(axis: Axis, factor: number): Axis {
  const [low, high] = axis.domain;
  const extra = ((high - low) * (Math.max(factor, 1) - 1)) / 2;
  return { ...axis, domain: [low - extra, high + extra] };
}

/** One domain is widened to match the other, unless that takes a factor of more than `most`. */
export function evened(plot: Plot, layout: Layout, most = Infinity): Layout {
  const { x, y } = layout;
  // The room inside the axes is known only once they have been laid out.
  plot.clipped(() => {
    plot.context.globalAlpha = 0;
    axes(plot, layout);
  });
  const { left, right, top, bottom } = plot.area;
  const perPixel = ({ domain }: Axis, pixels: number): number => (domain[1] - domain[0]) / pixels;
  const ratio = perPixel(y, bottom - top) / perPixel(x, right - left);
  const even = ratio < most && 1 / ratio < most;
  return even ? { ...layout, x: widened(x, ratio), y: widened(y, 1 / ratio) } : layout;
}
