/** What the path widget says about its result. */
import { categoriesOf, isAmong } from "../../data/indicators.ts";
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { Sample } from "../../data/sample.ts";
import { isNumeric } from "../../data/table.ts";
import { capitalized, listOf, percent, plural, short, whole } from "../../plot/format.ts";
import type { Method } from "./methods.ts";
import type { Scene } from "./scene.ts";
import type { PathState } from "./state.ts";

/** A sentence names features while they take no more letters than this, and else counts them. */
const MOST_LETTERS = 60;
/** An R² this far above the best on held-out rows is worth a warning. */
const FLATTERY = 0.1;
/** Two R² that differ by this much at one λ might be taken for a verdict on the methods. */
const APART = 0.05;

export const lambdaText = (lambda: number, digits = 3): string =>
  Number.isFinite(lambda) ? short(lambda, digits) : "∞";

export const unitOf = ({ reply }: Scene): string =>
  reply.standardize ? "coefficient × SD" : "coefficient";

const theLasso = (scene: Scene): string => `the ${scene.title("lasso").toLowerCase()}`;

/** A method's name in the middle of a sentence. */
export const called = (scene: Scene, method: Method): string =>
  method === "ridge" ? "ridge" : theLasso(scene);

export function named({ names }: Scene, features: number[]): string {
  const words = listOf(features.map((feature) => names[feature]));
  return words.length > MOST_LETTERS ? plural(features.length, "feature") : words;
}

function explained(scene: Scene, method: Method, stop: number): string {
  const r2 = scene.fits(method).r2[stop];
  return r2 < 0.005 && scene.kept(method, stop).length ? "under 1%" : percent(Math.max(r2, 0));
}

function features(scene: Scene, method: Method, stop: number): string {
  const [kept, count] = [scene.kept(method, stop).length, scene.names.length];
  if (kept < count) return `${kept ? whole(kept) : "none"} of the ${plural(count, "feature")}`;
  if (count === 1) return "the one feature";
  return count === 2 ? "both features" : `all ${whole(count)} features`;
}

function alone(scene: Scene, method: Method, stop: number): string {
  const name = capitalized(called(scene, method));
  if (!scene.kept(method, stop).length) return `${name} is empty, and predicts only the mean.`;
  return `${name} explains ${explained(scene, method, stop)} of the variation with ${features(scene, method, stop)}.`;
}

function atSameFit(scene: Scene, stop: number): string {
  const [ridge, lasso] = scene.methods.map((method) => scene.kept(method, stop).length);
  if (!lasso) return `${alone(scene, "lasso", stop)} Ridge needs an infinite λ for that.`;
  const both = `Both explain ${explained(scene, "lasso", stop)} of the variation`;
  if (lasso === ridge) return `${both}, with ${features(scene, "ridge", stop)}.`;
  return `${both}: ridge with ${features(scene, "ridge", stop)}, and ${theLasso(scene)} with ${whole(lasso)} of them.`;
}

function atSameLambda(scene: Scene, stop: number): string {
  const lasso = scene.kept("lasso", stop).length
    ? `explains ${explained(scene, "lasso", stop)} with ${features(scene, "lasso", stop)}`
    : "is empty";
  const ridge = `ridge explains ${explained(scene, "ridge", stop)} of the variation`;
  return `At this λ ${ridge}, and ${theLasso(scene)} ${lasso}.`;
}

/** What is happening to the lasso's features: a knot, or else its zeros or its few survivors. */
function selection(scene: Scene, stop: number): string {
  const { moves, lambdas } = scene.reply;
  const move = moves.find(({ lam }) => lam === lambdas[stop]);
  if (move)
    return `Just below this λ, ${scene.names[move.column]} ${move.enters ? "enters" : "leaves"}.`;
  const kept = scene.kept("lasso", stop);
  if (!kept.length || kept.length === scene.names.length) return "";
  const zeros = [...scene.names.keys()].filter((feature) => !scene.reply.lasso.coef[feature][stop]);
  const fewer = kept.length < zeros.length ? kept : zeros;
  const names = named(scene, fewer);
  if (fewer.length > 4 || !names.includes(scene.names[fewer[0]])) return "";
  const subject = capitalized(theLasso(scene));
  return fewer === kept
    ? `${subject} keeps only ${names}.`
    : `${subject} sets ${names} to exactly 0.`;
}

/** A fit to noise explains its own rows too, so say when other rows tell another story. */
function doubt(scene: Scene, stop: number): string[] {
  const { cv, r2 } = scene.reply[scene.driver];
  if (!cv || scene.isIdle) return [];
  const name = called(scene, scene.driver);
  if (!cv.beats_the_mean) return [`On held-out rows, ${name} never clearly beats the mean.`];
  const isFlattered = r2[stop] > cv.explained + FLATTERY;
  return isFlattered
    ? [`On held-out rows, ${name} explains ${percent(cv.explained)} at best.`]
    : [];
}

/** The notes that concern this stop and this picture. */
export function remarks(scene: Scene, stop: number): string[] {
  const { lambdas, notes, unique } = scene.reply;
  const applies: Record<string, boolean> = {
    "not-unique-at-zero": lambdas[stop] === 0,
    "not-unique": lambdas[stop] > 0 && !unique[stop] && scene.methods.includes("lasso"),
    "error-still-falling": scene.arrangement.plot === "cv",
  };
  return [...doubt(scene, stop), ...textsOf(notes.filter(({ code }) => applies[code] ?? true))];
}

function comparison(scene: Scene, stop: number): string {
  const { methods, driver, match, reply } = scene;
  if (scene.isIdle) return "Every coefficient is 0 even with no penalty, so λ changes nothing.";
  if (reply.lambdas[stop] === 0) {
    return `With λ = 0 there is no penalty: this is least squares, which explains ${explained(scene, driver, stop)} of the variation. Raise λ to shrink it.`;
  }
  const compare = match === "fit" ? atSameFit : atSameLambda;
  const main = methods.length > 1 ? compare(scene, stop) : alone(scene, driver, stop);
  if (methods.length > 1 && match === "lambda") {
    const areApart = Math.abs(reply.ridge.r2[stop] - reply.lasso.r2[stop]) > APART;
    if (areApart) return `${main} One λ is not the same penalty for both.`;
  }
  return driver === "lasso" ? `${main} ${selection(scene, stop)}`.trim() : main;
}

export function sentenceFor(scene: Scene, stop: number): string {
  const { lasso, notes } = scene.reply;
  if (Number.isNaN(lasso.r2[stop])) return textsOf(notes).join(" ");
  return paragraphOf([comparison(scene, stop), ...remarks(scene, stop)]);
}

/** What must be known to read the coefficients: each category's baseline, and any weights. */
export function termsOf({ names, weights }: Sample, { table }: PathState): string {
  const baselines = (table?.columns ?? []).flatMap((column) =>
    !isNumeric(column) && isAmong(column, names) ? categoriesOf(column)[0][1] : [],
  );
  const measured = baselines.length ? `Categories are measured from ${baselines.join(", ")}.` : "";
  return weights ? `${measured} Rows are weighted by ${weights.name}.`.trim() : measured;
}
