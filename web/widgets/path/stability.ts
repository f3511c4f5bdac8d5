/** How often each feature survives in the lasso, when it is fitted to other rows. */
import { paragraphOf } from "../../data/notes.ts";
import { capitalized, percent } from "../../plot/format.ts";
import type { Tick } from "../../plot/scales.ts";
import { type Curves, curveAt, paintCurves } from "./curves.ts";
import type { Panel, Picture } from "./picture.ts";
import { ruledAxes } from "./ruler.ts";
import type { Scene } from "./scene.ts";
import { called, named, remarks } from "./words.ts";

/** A feature that this share of the resamples keep is called steady. */
const STEADY = 0.9;

function shares({ scene, stop }: Panel): Curves {
  const along = (feature: number, at: number): number =>
    scene.reply.stability?.kept[feature][at] ?? 0;
  const atCursor = (feature: number): number => along(feature, stop);
  return { along, atCursor, suffix: (feature) => ` ${percent(atCursor(feature))}` };
}

function paint(panel: Panel): void {
  const { plot, scene } = panel;
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((share): Tick => [share, percent(share)]);
  const label = "resamples that keep it";
  ruledAxes(
    plot,
    scene.rulers.lasso,
    { domain: [-0.03, 1.1], ticks, label },
    scene.title("lasso"),
    "lasso",
  );
  if (scene.reply.stability) paintCurves(panel, shares(panel));
}

function sentence(scene: Scene, stop: number): string {
  const { stability, n, lambdas } = scene.reply;
  if (!stability) return n < 4 ? "There are too few rows to resample." : "Resampling follows…";
  const { kept, resamples } = stability;
  const steady = scene.listed.filter((feature) => kept[feature][stop] >= STEADY);
  const chancy = scene.kept("lasso", stop).filter((feature) => !steady.includes(feature));
  const often = `${percent(STEADY)} or more of ${resamples} random halves of the rows`;
  const main = `${capitalized(called(scene, "lasso"))} keeps ${named(scene, steady) || "no feature"} in ${often}.`;
  const rest = chancy.length
    ? `On all the rows it ${steady.length ? "also " : ""}keeps ${named(scene, chancy)}, which may be luck.`
    : "";
  const isTooGentle = !lambdas[stop] || (steady.length > 1 && steady.length === kept.length);
  const caution = isTooGentle ? "This λ is too small to tell the features apart: raise it." : rest;
  return paragraphOf([main, caution, ...remarks(scene, stop)]);
}

export const STABILITY: Picture = {
  subject: "share of resamples that keep each feature",
  sentence,
  paint,
  featureAt: (panel, at, reach) => curveAt(panel, shares(panel), at, reach),
};
