/** Lay a plot out, set its scales, and draw its grid, ticks and names. */
import type { Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";
import { type Axis, scaleOf, type Tick, ticksOf } from "./scales.ts";
import { text, textWidth } from "./text.ts";

export interface Layout {
  x: Axis;
  y: Axis;
  /** A heading above the plot, before the name of the y axis. */
  title?: string;
  titleHue?: Hue;
  /** Extra room inside the left edge and outside the right one, in pixels. */
  inset?: number;
  right?: number;
  /** Room for a key, above all else. */
  above?: number;
}

const MIN_TICK_ROOM = 30;
const LEAST_NAME_ROOM = 130;

/** Drop every other tick until their texts no longer touch. */
function thinned(plot: Plot, ticks: Tick[]): Tick[] {
  const touches = ([value, words]: Tick, i: number): boolean => {
    if (i === 0) return false;
    const room = (textWidth(plot, words) + textWidth(plot, ticks[i - 1][1])) / 2 + 8;
    return plot.x(value) - plot.x(ticks[i - 1][0]) < room;
  };
  return ticks.some(touches)
    ? thinned(
        plot,
        ticks.filter((_, i) => i % 2 === 0),
      )
    : ticks;
}

export function axes(plot: Plot, layout: Layout): void {
  const { x, y, title, titleHue, inset = 0, right = 8, above = 0 } = layout;
  const { context, width, height, ratio } = plot;
  const line = plot.palette.fontSize + 4;
  const top = above + (title || y.label ? line + 12 : 8);
  const bottom = height - (x.label ? 2 * line + 6 : line + 6);
  const yTicks = ticksOf(y, Math.max(3, Math.round((bottom - top) / 56)));
  const left = Math.max(MIN_TICK_ROOM, ...yTicks.map(([, words]) => textWidth(plot, words) + 10));
  const area = { left: Math.ceil(left), top, right: width - right, bottom };
  plot.area = area;
  plot.x = scaleOf(x, [area.left + inset, area.right]);
  plot.y = scaleOf(y, [bottom, top]);
  const xTicks = thinned(plot, ticksOf(x, Math.max(3, Math.round((area.right - left) / 84))));

  const hairline = Math.max(1, Math.round(ratio)) / ratio;
  const snap = (pixel: number): number => Math.round(pixel * ratio - 0.5) / ratio;
  context.fillStyle = plot.colour("grid");
  for (const [value] of yTicks) {
    context.fillRect(area.left, snap(plot.y(value)), area.right - area.left, hairline);
  }
  for (const [value] of x.hasCategories ? [] : xTicks) {
    context.fillRect(snap(plot.x(value)), top, hairline, bottom - top);
  }
  context.fillStyle = plot.colour("rule");
  context.fillRect(area.left, snap(bottom), area.right - area.left, hairline);

  for (const [value, words] of yTicks)
    text(plot, words, left - 7, plot.y(value), { align: "right" });
  for (const [value, words] of xTicks) {
    text(plot, words, plot.x(value), bottom + line / 2 + 4, { align: "center" });
  }
  const across = x.hasCategories ? x.label : x.label && `${x.label} →`;
  if (across) text(plot, across, area.right, height - line / 2, { align: "right" });
  const heading = { hue: titleHue ?? "ink", bold: true, size: 1.15 } as const;
  const after = title ? textWidth(plot, title, heading) + 12 : 0;
  const middle = above + line / 2 + 1;
  const up = y.hasCategories ? y.label : y.label && `↑ ${y.label}`;
  if (title) text(plot, title, 0, middle, heading);
  // Beside a title, a name that would be cut to a stump is left out.
  const room = width - after;
  const hasRoom = up && (!title || room >= Math.min(textWidth(plot, up), LEAST_NAME_ROOM));
  if (hasRoom) text(plot, up, after, middle, { maxWidth: room });
}

/** Empty axes, and why they are empty. */
export function blankAxes(plot: Plot, why: string, titles: Partial<Layout>): void {
  const blank: Axis = { domain: [0, 1], ticks: [] };
  axes(plot, { ...titles, x: blank, y: blank });
  text(plot, why, plot.x(0.5), plot.y(0.5), { align: "center" });
}
