/** What the fit figure draws besides the points: its lines, their bands, and a hint. */
import type { FitReply } from "../../data/replies/fit.ts";
import { isOutside } from "../../plot/domain.ts";
import { plural } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import { band, curve, DASHED, endsInSight, heightAt, type Straight } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { MOST_SQUARES } from "../../plot/residuals.ts";
import { plotted, unplotted } from "../../plot/scales.ts";
import type { Cloud } from "../../plot/stacks.ts";
import { text, textWidth } from "../../plot/text.ts";
import { type FittedLine, straightOf } from "./lines.ts";
import type { FitState } from "./state.ts";

/** With more points than this, the reader has found out how to place them. */
const MOST_HINTED = 10;
const CROWD = 40;
const LONGEST_NAME = 140;

/** The ends of the part of a line that is in the plot, and within `span` if there is one. */
function piece(plot: Plot, line: Straight, span?: number[]): [xs: number[], ys: number[]] {
  const [low, high] = plot.y.domain().map((y) => plotted(plot.y, y));
  const crossings = [low, high].map((y) => line.x + (y - line.y) / line.slope);
  const spans = [plot.x.domain().map((x) => plotted(plot.x, x))];
  if (span) spans.push(span);
  if (line.slope) spans.push(crossings.sort((a, b) => a - b));
  const from = Math.max(...spans.map(([start]) => start));
  const to = Math.min(...spans.map(([, end]) => end));
  const xs = from < to ? [from, to] : [];
  return [xs.map((x) => unplotted(plot.x, x)), xs.map((x) => unplotted(plot.y, heightAt(line, x)))];
}

export function paintLine(plot: Plot, fitted: FittedLine, alpha: number): void {
  const { name, numbers, style, span } = fitted;
  const line = straightOf(numbers);
  if (!line) return;
  const [xs, ys] = piece(plot, line, span);
  if (!xs.length) return;
  const ends = span ? ([xs, ys] as const) : endsInSight(plot, line);
  plot.clipped(() => {
    // An edge lifts a group's line off a crowd of its points, which have the same colour.
    if (span && (numbers.n ?? 0) > CROWD)
      curve(plot, xs, ys, { hue: "paper", width: 5.5, alpha: 0.8 });
    curve(plot, ends[0], ends[1], { ...style, alpha });
  });
  label(plot, name, xs[1], ys[1], {
    hue: style.hue,
    align: span ? "left" : "right",
    lift: line.slope < 0 ? -13 : 13,
    along: [xs, ys],
    maxWidth: LONGEST_NAME,
  });
}

export function paintBands(plot: Plot, bands: Required<FitReply>["bands"]): void {
  const x = bands.x.map((value) => unplotted(plot.x, value));
  const [confidence, prediction] = [bands.confidence, bands.prediction].map(({ lower, upper }) =>
    [lower, upper].map((edge) => edge.map((value) => unplotted(plot.y, value))),
  );
  band(plot, x, prediction, "fit", 0.06);
  band(plot, x, confidence, "fit", 0.18);
  for (const edge of prediction)
    curve(plot, x, edge, { hue: "fit", width: 1, alpha: 0.6, dash: DASHED });
  const [near, far] = [2, Math.floor(x.length * 0.55)];
  const rising = confidence[0][far] > confidence[0][near];
  const [side, lift] = rising ? [0, -10] : [1, 11];
  const name = (words: string, edge: ArrayLike<number>, at: number): void =>
    label(plot, words, x[at], edge[at], { hue: "fit", bold: false, lift, along: [x, edge] });
  name("95% prediction", prediction[side], far);
  name("95% confidence", confidence[side], near);
}

function countUnseen({ x, y }: Plot, { xs, ys }: Cloud): number {
  const [across, up] = [x.domain(), y.domain()];
  const isUnseen = (height: number, row: number): boolean =>
    !Number.isNaN(xs[row] + height) && (isOutside(across, xs[row]) || isOutside(up, height));
  return ys.filter(isUnseen).length;
}

export function paintHint(plot: Plot, cloud: Cloud, xTitle: string, state: FitState): void {
  const { readonly, squares, selected, guess, xLimits, yLimits } = state;
  const count = cloud.ys.length;
  const unseen = xLimits || yLimits ? countUnseen(plot, cloud) : 0;
  const { left, right, top, bottom } = plot.area;
  const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  if (count === 0 && !readonly) {
    const style = { align: "center", size: 1.35, halo: true } as const;
    const [x, y] = [(left + right) / 2, top + 0.4 * (bottom - top)];
    text(plot, `${verb} anywhere to add a point`, x, y, style);
  } else if (unseen) {
    const words = `Out of sight, but in the fit: ${plural(unseen, "point")}`;
    text(plot, words, left + 6, top + 10, { halo: true });
  } else if (count > MOST_SQUARES && squares) {
    text(plot, "Only a selection of the squares is drawn", left + 6, top + 10, { halo: true });
  } else if (!readonly && !guess && (count <= MOST_HINTED || selected !== undefined)) {
    const [add, move] = [`${verb} to add`, "Drag to move"];
    const remove = `Double-${verb.toLowerCase()} to remove`;
    const hints = [[add, move, remove], selected === undefined ? [add, move] : [remove]];
    // Beside the axis's name, where it can hide no point.
    const hint = hints
      .map((parts) => parts.join(" · "))
      .find((words) => textWidth(plot, `${words}    ${xTitle} →`) < plot.width - left);
    if (hint) text(plot, hint, left, plot.height - plot.palette.fontSize / 2 - 2);
  }
}
