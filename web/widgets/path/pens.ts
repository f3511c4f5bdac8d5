/** The first features to enter each have a line of their own, which differs in grey too. */
import type { Stroke } from "../../plot/lines.ts";
import { GROUP_HUES } from "../../plot/palette.ts";
import type { Scene } from "./scene.ts";

const DASHES = [[], [8, 3], [2, 2.5], [9, 3, 2, 3], [4, 3]];

/** By order of entry into the lasso. */
export const PENS: Stroke[] = Array.from({ length: 2 * DASHES.length }, (_, rank) => ({
  hue: GROUP_HUES[rank % GROUP_HUES.length],
  dash: DASHES[rank % DASHES.length],
  width: rank < DASHES.length ? 2.25 : 1.4,
}));

/** For one that comes too late to have its own. */
const PLAIN: Stroke = { hue: "ink", width: 1.25 };

export const penOf = ({ byPen }: Scene, feature: number): Stroke =>
  PENS[byPen.indexOf(feature)] ?? PLAIN;
