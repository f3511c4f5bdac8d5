/** What the fit figure draws besides the points: the line, its bands, and a hint. */
import type { FitReply } from "../../data/replies/fit.ts";
import type { Sample } from "../../data/sample.ts";
import { label } from "../../plot/labels.ts";
import {
  band,
  curve,
  DASHED,
  endsInSight,
  heightAt,
  type Straight,
  straight,
} from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { MOST_SQUARES } from "../../plot/residuals.ts";
import { text, textWidth } from "../../plot/text.ts";
import type { FitState } from "./state.ts";

export function paintLine(plot: Plot, line: Straight, alpha: number): void {
  plot.clipped(() => straight(plot, line, { hue: "fit", width: 2.5, alpha }));
  // The label goes as far right as the line stays in sight.
  const [[left, right], [low, high]] = [plot.x.domain(), plot.y.domain()];
  const exit = line.x + ((line.slope > 0 ? high : low) - line.y) / line.slope;
  const x = Math.min(right, line.slope ? exit : right) - (right - left) / 50;
  const lift = line.slope < 0 ? -13 : 13;
  const y = heightAt(line, x);
  if (x > left && y > low && y < high) {
    label(plot, "least squares", x, y, {
      hue: "fit",
      align: "right",
      lift,
      along: endsInSight(plot, line),
    });
  }
}

export function paintBands(
  plot: Plot,
  { x, confidence, prediction }: Required<FitReply>["bands"],
): void {
  band(plot, x, [prediction.lower, prediction.upper], "fit", 0.06);
  band(plot, x, [confidence.lower, confidence.upper], "fit", 0.18);
  for (const edge of [prediction.lower, prediction.upper])
    curve(plot, x, edge, { hue: "fit", width: 1, alpha: 0.6, dash: DASHED });
  const [near, far] = [2, Math.floor(x.length * 0.55)];
  const rising = confidence.lower[far] > confidence.lower[near];
  const [side, lift] = rising ? (["lower", -10] as const) : (["upper", 11] as const);
  const name = (words: string, edge: ArrayLike<number>, at: number): void =>
    label(plot, words, x[at], edge[at], { hue: "fit", bold: false, lift, along: [x, edge] });
  name("95% prediction", prediction[side], far);
  name("95% confidence", confidence[side], near);
}

export function paintHint(
  plot: Plot,
  sample: Sample,
  { readonly, squares, selected }: FitState,
): void {
  const { left, right, top, bottom } = plot.area;
  const count = sample.y.length;
  const verb = matchMedia("(pointer: coarse)").matches ? "tap" : "click";
  if (count === 0 && !readonly) {
    const invitation = `${verb === "tap" ? "Tap" : "Click"} anywhere to add a point`;
    const style = { align: "center", size: 1.35, halo: true } as const;
    text(plot, invitation, (left + right) / 2, top + 0.4 * (bottom - top), style);
  } else if (count > MOST_SQUARES && squares) {
    text(plot, "Only a selection of the squares is drawn", left + 6, top + 10, { halo: true });
  } else if (!readonly && (count < 6 || selected !== undefined)) {
    // Beside the axis's name if there is room, where it can hide no point.
    const hint = `Drag to move · double-${verb} to remove`;
    const fits = textWidth(plot, `${hint}    ${sample.names[0]} →`) < plot.width - left;
    const y = fits ? plot.height - plot.palette.fontSize / 2 - 2 : top + 10;
    text(plot, hint, left, y, { halo: true });
  }
}
