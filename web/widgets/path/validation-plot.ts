/** Held-out error against λ, with its band and the two usual choices of λ. */
import { paragraphOf } from "../../data/notes.ts";
import type { Validation } from "../../data/replies/path.ts";
import { extent, padded } from "../../plot/domain.ts";
import { short } from "../../plot/format.ts";
import { band, curve, DASHED, verticalRule } from "../../plot/lines.ts";
import type { Axis } from "../../plot/scales.ts";
import { text, textWidth } from "../../plot/text.ts";
import type { Panel, Picture } from "./picture.ts";
import { cursor, ruledAxes } from "./ruler.ts";
import type { Scene } from "./scene.ts";
import { called, remarks, sentenceFor } from "./words.ts";

const edge = ({ mse, se }: Validation, side: number): Float64Array =>
  mse.map((error, i) => error + side * se[i]);

/** One scale for both methods, so that their errors can be compared. */
function errorAxis(scene: Scene): Axis {
  const all = scene.methods.flatMap((method) => scene.reply[method].cv ?? []);
  const [least, most] = extent(...all.flatMap((cv) => [edge(cv, -1), edge(cv, 1)])) ?? [0, 1];
  const [best] = extent(...all.map(({ mse }) => mse)) ?? [0];
  // With little penalty the error can be huge, and would flatten the part that matters.
  const worst = Math.min(most, 1.6 * Math.max(...all.map((cv) => edge(cv, 1).at(-1) ?? 0)));
  const log = worst > 8 * best && best > 1e-9 * worst;
  const [low, high] = log ? [Math.max(least, best / 3) / 1.3, worst * 1.3] : padded([least, worst]);
  return { domain: [Math.max(low, 0), high], log, label: "held-out MSE ± 1 SE" };
}

function paintMarks({ plot, scene, method }: Panel, cv: Validation): void {
  const lambdas = Float64Array.of(cv.lambda_min, cv.lambda_1se);
  ["λ-min", "λ-1se"].forEach((name, row) => {
    const place = scene.rulers[method].place({ lambdas }, row);
    verticalRule(plot, place, { hue: method, width: 1, dash: DASHED });
    const x = plot.x(place);
    const side = x - textWidth(plot, name) - 10 < plot.area.left ? 1 : -1;
    const y = plot.area.top + 6 + row * (plot.palette.fontSize + 4);
    const align = side > 0 ? "left" : "right";
    text(plot, name, x + 4 * side, y, { hue: method, bold: true, halo: true, align });
  });
}

function paint(panel: Panel): void {
  const { plot, scene, method, stop } = panel;
  const { cv } = scene.reply[method];
  if (!cv) {
    const words = `${scene.title(method)} is not cross-validated.`;
    text(plot, words, plot.width / 2, plot.height / 2, { align: "center" });
    return;
  }
  const [y, ruler] = [errorAxis(scene), scene.rulers[method]];
  ruledAxes(plot, ruler, y, scene.title(method), method);
  const places = cv.lambdas.map((_, i) => ruler.place(cv, i));
  const floored = (errors: Float64Array) => errors.map((error) => Math.max(error, y.domain[0] / 2));
  plot.clipped(() => {
    band(plot, places, [floored(edge(cv, -1)), edge(cv, 1)], method, 0.16);
    curve(plot, places, floored(cv.mse), { hue: method });
  });
  cursor(plot, scene.place(method, stop));
  paintMarks(panel, cv);
}

function sentence(scene: Scene, stop: number): string {
  if (scene.isIdle) return sentenceFor(scene, stop);
  const clauses = scene.methods.flatMap((method) => {
    const { cv } = scene.reply[method];
    return cv ? `λ\u00a0=\u00a0${short(cv.lambda_min)} for ${called(scene, method)}` : [];
  });
  if (!clauses.length) {
    return scene.reply.n > 2
      ? "Cross-validation follows…"
      : "There are too few rows to cross-validate.";
  }
  const { folds } = scene.reply.lasso.cv ?? (scene.reply.ridge.cv as Validation);
  const main = `Over ${folds} folds, the error on held-out rows is least at ${clauses.join(" and ")}.`;
  const rule = "λ-1se is the largest λ within one standard error of the least.";
  const isCut = scene.methods.some((method) => scene.reply[method].cv?.lambdas[0]);
  const cut = isCut ? ["To save time, the smallest λ are not scored."] : [];
  return paragraphOf([main, rule, ...cut, ...remarks(scene, stop)]);
}

export const VALIDATION: Picture = { subject: "cross-validated error", sentence, paint };
