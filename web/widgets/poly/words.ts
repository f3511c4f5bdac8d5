/** What the polynomial widget says about its result. */
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { Fitted } from "../../data/replies/poly.ts";
import { capitalized, listOf, plural, short } from "../../plot/format.ts";
import { fittedIn, type PolyReply } from "./reply.ts";

/** "degree 2", "degrees 1, 2 and 4", "degrees 2 to 7". */
function degreesText(degrees: number[]): string {
  const [first, last] = [degrees[0], degrees[degrees.length - 1]];
  if (degrees.length === 1) return `degree ${first}`;
  const isRun = degrees.length > 2 && last - first === degrees.length - 1;
  return `degrees ${isRun ? `${first} to ${last}` : listOf(degrees.map(String))}`;
}

function aboutTheBest({ degree, unseen, rivals, by_degree }: Fitted): string {
  const least = `Degree ${degree} has the least ${by_degree.kind} error of any degree, ${short(unseen)}`;
  const others = rivals.filter((rival) => rival !== degree);
  if (!others.length) return `${least}: it does best away from the points it was fitted to.`;
  return `${least}, though it is not clearly better than ${degreesText(others)}.`;
}

function aboutDegree(fit: Fitted): string {
  const { degree, determined, train, unseen, verdict, by_degree } = fit;
  const { best, kind } = by_degree;
  if (degree > determined) return "";
  if (train === 0 && degree !== best)
    return `Degree ${degree} passes through every point, which says nothing of the next one.`;
  if (best === null || unseen === null) return "";
  const against = `its ${kind} error is ${short(unseen)}, against ${short(by_degree.unseen[best])} at degree ${best}`;
  switch (verdict) {
    case "best":
      return aboutTheBest(fit);
    case "close":
      return `Degree ${degree} is about as good as the best: ${against}.`;
    case "underfits":
      return `Degree ${degree} underfits. It is too stiff to follow the pattern: ${against}.`;
    case "overfits":
      return `Degree ${degree} overfits. It chases the noise, so training error falls to ${short(train)}, but ${against}.`;
    default:
      return `Degree ${degree} may be as good as any: ${against}, but these points leave that gap uncertain.`;
  }
}

function aboutPenalty(fit: Fitted): string {
  const { penalty = "", lam, degree, unseen, verdict, by_lambda, by_degree, parameters } = fit;
  const subject = `${capitalized(penalty)} at λ = ${short(lam)}`;
  const zeros = parameters.filter((value, power) => power && !value).length;
  const dropped = zeros
    ? ` It sets ${zeros} of ${plural(degree, "coefficient")} to exactly 0.`
    : "";
  if (unseen === null) return `${subject} holds the coefficients down.${dropped}`;
  const error = `${(by_lambda ?? by_degree).kind} error`;
  if (!verdict || by_lambda?.best == null)
    return `${subject} gives a ${error} of ${short(unseen)}.${dropped}`;
  if (verdict === "too-strong" || verdict === "too-weak") {
    const { best, lambdas } = by_lambda;
    const fault =
      verdict === "too-strong"
        ? "too strong, and flattens the pattern along with the noise"
        : "too weak to stop the curve chasing noise";
    return `${subject} is ${fault}: ${error} is ${short(unseen)}, against ${short(by_lambda.unseen[best])} at λ = ${short(lambdas[best])}.${dropped}`;
  }
  const verb = verdict === "tames" ? "tames" : "is no clear gain at";
  const measure = error.startsWith(by_degree.kind) ? "" : ` (${by_degree.kind})`;
  return `${subject} ${verb} degree ${degree}: ${error} is ${short(unseen)}, against ${short(fit.least_squares?.unseen)}${measure} with no penalty.${dropped}`;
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
  return paragraphOf([lesson, idle, aboutResamples(fit), ...textsOf(fit.notes)]);
}
