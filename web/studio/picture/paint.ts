/** Draws a model over its points: curves with bands, or for categories bars with intervals. */
import type { Line } from "../../data/replies/studio/picture.ts";
import { axes } from "../../plot/axes.ts";
import { MANY } from "../../plot/dots.ts";
import { MOST_GROUPS } from "../../plot/groups.ts";
import { type Entry, key, keyHeight } from "../../plot/key.ts";
import { band, curve, DASHED, fill, horizontalRule, verticalRule } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Scene } from "./scene.ts";
import { lineName } from "./words.ts";

type Track = [xs: ArrayLike<number>, ys: ArrayLike<number>];

const BAND_ALPHA = 0.17;
const LINE_WIDTH = 2.4;
const RIM = { hue: "paper", width: LINE_WIDTH + 2, alpha: 0.75 } as const;
/** Among more points, numbers on those that coincide would only litter the line. */
const MOST_NUMBERED = 100;

export function paintScene(plot: Plot, scene: Scene): void {
  const { reply, x, y } = scene;
  const entries = keyEntries(scene);
  axes(plot, { x, y, above: keyHeight(plot, entries) });
  key(plot, entries);
  plot.clipped(() => {
    if (reply.is_added) {
      horizontalRule(plot, 0, { hue: "rule", width: 1, dash: DASHED });
      verticalRule(plot, 0, { hue: "rule", width: 1, dash: DASHED });
    }
    for (const [group, line] of reply.lines.entries()) {
      if (scene.hasCategories) intervals(plot, scene, line, group);
      else if (line.band) band(plot, line.x, line.band, scene.lookOf(group).hue, BAND_ALPHA);
    }
  });
  scene.scatter.paint(plot, { isNumbered: scene.xs.length <= MOST_NUMBERED });
  const strokes = reply.lines.flatMap((line, group) =>
    tracksOf(plot, scene, line, group).map((track) => ({ track, hue: scene.lookOf(group).hue })),
  );
  plot.clipped(() => {
    // In a crowd, a rim of paper keeps a line in sight among points of its own colour.
    if (scene.xs.length > MANY) for (const { track } of strokes) curve(plot, ...track, RIM);
    for (const { track, hue } of strokes) curve(plot, ...track, { hue, width: LINE_WIDTH });
  });
}

function keyEntries(scene: Scene): Entry[] {
  const { by, lines } = scene.reply;
  if (by === undefined || lines.length > MOST_GROUPS) return [];
  const groups = lines.map((_, k) => ({ words: lineName(scene, k), look: scene.lookOf(k) }));
  return [{ words: by }, ...groups];
}

/** A bar for each category, a dash for a group whose rows all have one x, or else the curve. */
function tracksOf(plot: Plot, scene: Scene, { x, y }: Line, group: number): Track[] {
  if (scene.hasCategories) {
    return Array.from(x, (category, i) =>
      scene.turned(sidesOf(scene, category, group), [y[i], y[i]]),
    );
  }
  if (x.length !== 1) return [[x, y]];
  const ends = [-9, 9].map((pixels) => plot.x.invert(plot.x(x[0]) + pixels));
  return [[ends, [y[0], y[0]]]];
}

function sidesOf(scene: Scene, category: number, group: number): number[] {
  return [-0.45, 0.45].map((share) => scene.placeOf(category, group) + share * scene.slot);
}

function intervals(plot: Plot, scene: Scene, { x, band }: Line, group: number): void {
  if (!band) return;
  fill(plot, scene.lookOf(group).hue, BAND_ALPHA, (path) => {
    for (const [i, category] of x.entries()) {
      const [xs, ys] = scene.turned(sidesOf(scene, category, group), [band[0][i], band[1][i]]);
      const [[left, right], [top, bottom]] = [xs.map(plot.x), ys.map(plot.y)];
      path.rect(left, top, right - left, bottom - top);
    }
  });
}
