/** What the polynomial widget says about its result. */
import { textsOf } from "../../data/notes.ts";
import type { Fitted } from "../../data/replies/poly.ts";
import { plural, short } from "../../plot/format.ts";
import type { PolyReply } from "./reply.ts";
import { fittedIn } from "./reply.ts";

/** An error within this factor of the least is as good as the best. */
const CLOSE = 1.25;

export const capitalized = (words: string): string => words[0].toUpperCase() + words.slice(1);

function aboutDegree({ degree, determined, train, unseen, by_degree }: Fitted): string {
  const { best, kind } = by_degree;
  if (degree > determined) return "";
  if (train === 0 && degree !== best)
    return `Degree ${degree} passes through every point, which says nothing of the next one.`;
  if (best === null || unseen === null) return "";
  const least = by_degree.unseen[best];
  if (degree === best)
    return `Degree ${degree} does best away from the points it was fitted to: its ${kind} error, ${short(unseen)}, is the least of any degree.`;
  const against = `its ${kind} error is ${short(unseen)}, against ${short(least)} at degree ${best}`;
  if (unseen <= CLOSE * least) return `Degree ${degree} is about as good as the best: ${against}.`;
  return degree < best
    ? `Degree ${degree} underfits. It is too stiff to follow the pattern: ${against}.`
    : `Degree ${degree} overfits. It chases the noise, so training error falls to ${short(train)}, but ${against}.`;
}

function aboutPenalty(fit: Fitted): string {
  const {
    penalty = "",
    lam,
    degree,
    unseen,
    least_squares,
    by_lambda,
    by_degree,
    parameters,
  } = fit;
  const subject = `${capitalized(penalty)} at λ = ${short(lam)}`;
  const zeros = parameters.filter((value, power) => power && !value).length;
  const dropped = zeros
    ? ` It sets ${zeros} of ${plural(degree, "coefficient")} to exactly 0.`
    : "";
  const plain = least_squares?.unseen;
  if (unseen === null) return `${subject} holds the coefficients down.${dropped}`;
  const error = `${(by_lambda ?? by_degree).kind} error`;
  const best = by_lambda?.best ?? null;
  if (by_lambda && best !== null && unseen > 2 * by_lambda.unseen[best]) {
    const better = by_lambda.lambdas[best];
    const fault =
      (lam ?? 0) > better
        ? "too strong, and flattens the pattern along with the noise"
        : "too weak to stop the curve chasing noise";
    return `${subject} is ${fault}: ${error} is ${short(unseen)}, against ${short(by_lambda.unseen[best])} at λ = ${short(better)}.${dropped}`;
  }
  if (plain == null) return `${subject} gives a ${error} of ${short(unseen)}.${dropped}`;
  const verb = plain > CLOSE * unseen ? "tames" : "has little to tame at";
  const measure = error.startsWith(by_degree.kind) ? "" : ` (${by_degree.kind})`;
  return `${subject} ${verb} degree ${degree}: ${error} is ${short(unseen)}, against ${short(plain)}${measure} with no penalty.${dropped}`;
}

function aboutResamples({
  resamples,
  spread,
  truth,
  by_degree,
  degree,
  determined,
}: Fitted): string {
  if (!resamples || degree > determined) return "";
  const source = truth ? "the true curve" : `the degree ${by_degree.best} fit`;
  return `Faint curves refit ${source} plus fresh noise, and vary by ±${short(spread, 2)}.`;
}

/** `penalized` says that a penalty is chosen, whether or not it has anything to act on. */
export function sentenceFor(reply: PolyReply, penalized: boolean): string {
  const fit = fittedIn(reply);
  if (!fit) return textsOf(reply.notes).join(" ");
  const idle = penalized && !fit.penalty ? "A flat line leaves a penalty nothing to shrink." : "";
  const lesson = fit.penalty ? aboutPenalty(fit) : aboutDegree(fit);
  return [lesson, idle, aboutResamples(fit), ...textsOf(fit.notes)].filter(Boolean).join(" ");
}
