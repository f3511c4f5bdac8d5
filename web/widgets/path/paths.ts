/** The main picture: each method's coefficients, from least squares to no model at all. */
import { plural, whole } from "../../plot/format.ts";
import { DASHED, horizontalRule } from "../../plot/lines.ts";
import { text } from "../../plot/text.ts";
import { type Curves, curveAt, paintCurves } from "./curves.ts";
import type { Panel, Picture } from "./picture.ts";
import { ruledAxes } from "./ruler.ts";
import { sentenceFor, unitOf } from "./words.ts";

const coefficients = ({ scene, method, stop }: Panel): Curves => ({
  along: (feature, at) => scene.coefficient(scene.reply[method], feature, at),
  atCursor: (feature) => scene.coefficient(scene.fits(method), feature, stop),
});

function paintTruth({ plot, scene }: Panel): void {
  const truths = [...new Set(scene.truth)].filter((coefficient) => coefficient !== 0);
  if (!truths.length) return;
  for (const coefficient of truths) {
    horizontalRule(plot, coefficient, { hue: "truth", width: 1, dash: DASHED, alpha: 0.4 });
  }
  const y = plot.y(Math.min(...truths)) - 9;
  text(plot, "true coefficients", plot.area.right, y, { hue: "truth", align: "right", halo: true });
}

function paint(panel: Panel): void {
  const { plot, scene, method, stop } = panel;
  const y = { domain: scene.domains[method], label: unitOf(scene) };
  ruledAxes(plot, scene.rulers[method], y, scene.title(method), method);
  horizontalRule(plot, 0, { hue: "muted", width: 1, alpha: 0.7 });
  paintTruth(panel);
  paintCurves(panel, coefficients(panel));
  const [kept, count] = [scene.kept(method, stop).length, scene.names.length];
  const words = kept < count ? `${whole(kept)} of ${whole(count)} kept` : plural(count, "feature");
  const style = { hue: method, bold: true, align: "right", halo: true } as const;
  text(plot, words, plot.area.right, plot.palette.fontSize / 2 + 3, style);
}

export const PATHS: Picture = {
  subject: "coefficients",
  sentence: sentenceFor,
  paint,
  featureAt: (panel, at, reach) => curveAt(panel, coefficients(panel), at, reach),
};
