/** What the path widget says about its result. */

import { textsOf } from "../../data/notes.ts";
import { percent, short, whole } from "../../plot/format.ts";
import type { Scene } from "./scene.ts";

const MOST_NAMED = 4;
const list = new Intl.ListFormat("en-GB");

export const lambdaText = (lambda: number): string =>
  lambda === 0 ? "0, least squares" : short(lambda, 6);

function selection(scene: Scene, stop: number): string {
  const { names, listed } = scene;
  const zeros = scene.zeros(stop);
  const kept = listed.filter((feature) => scene.reply.lasso.coef[feature][stop] !== 0);
  const named = (features: number[]): string => list.format(features.map((j) => names[j]));
  if (!zeros.length) return "has no zeros yet";
  if (!kept.length) return "is empty, and predicts only the mean";
  if (zeros.length <= MOST_NAMED) return `has set ${named(zeros)} to exactly 0`;
  if (kept.length <= MOST_NAMED) return `keeps only ${named(kept)}`;
  return `keeps ${whole(kept.length)} of ${whole(names.length)} features`;
}

function turningPoint(scene: Scene, stop: number): string {
  const { moves, lambdas } = scene.reply;
  const move = moves.find(({ lam }) => lam === lambdas[stop]);
  if (!move) return "";
  return `This is a knot: just below it, ${scene.names[move.column]} ${move.enters ? "enters" : "leaves"}.`;
}

export function sentenceFor(scene: Scene, stop: number): string {
  const { lambdas, ridge, lasso, notes, unique } = scene.reply;
  if (Number.isNaN(lasso.r2[stop])) return textsOf(notes).join(" ");
  const title = scene.title("lasso").toLowerCase();
  const explained = (r2: Float64Array): string => percent(Math.max(r2[stop], 0));
  // The lasso's λ has the units of y and ridge's has none, so one λ may not suit both.
  const ridgeClause =
    ridge.r2[stop] < lasso.r2[stop] / 10
      ? "This λ is far too large for ridge, which has shrunk almost to nothing."
      : `Ridge shrinks every coefficient and explains ${explained(ridge.r2)} of the variation.`;
  const main =
    lambdas[stop] === 0
      ? "With λ = 0 there is no penalty, so both are least squares. Raise λ to shrink them."
      : `${ridgeClause} The ${title} ${selection(scene, stop)}${lasso.df[stop] ? `, and explains ${explained(lasso.r2)}` : ""}.`;
  // The notes on many answers are for the stops that have them.
  const applies: Record<string, boolean> = {
    "not-unique-at-zero": lambdas[stop] === 0,
    "not-unique": lambdas[stop] > 0 && !unique[stop],
  };
  const relevant = textsOf(notes.filter(({ code }) => applies[code] ?? true));
  return [main, turningPoint(scene, stop), ...relevant].join(" ");
}
