/** What the descent widget says about a run. */
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { DescentReply, Run } from "../../data/replies/descent.ts";
import { plural, short } from "../../plot/format.ts";
import type { Shown } from "../../runtime/requests.ts";

/** A valley this many times steeper across than along is what holds descent back. */
const NARROW = 5;
const HAIRLINE = 1e7;

export function parameterName({ reply, sample }: Shown<DescentReply>, index: number): string {
  if (!index) return "intercept";
  return `${reply.standardized ? "standardized " : ""}coefficient of ${sample.names[index - 1]}`;
}

const finalLoss = ({ losses }: Run): string => short(losses[losses.length - 1], 6);
const length = ({ losses }: Run): string => plural(losses.length - 1, "step");

function instability(shown: Shown<DescentReply>): string {
  const { reply } = shown;
  const { rate, quoted_limit, growth, status, losses, steepest, plane } = reply;
  const excess = `The rate ${short(rate, 4)} is not below this data’s largest stable rate, ${short(quoted_limit, 4)}.`;
  if (status !== "diverged") {
    return `${excess} Any error across the valley never shrinks, so descent cannot be trusted to settle.`;
  }
  const further = growth ? `${short(growth)} times as far` : "further";
  const outcome =
    losses.length > 1
      ? `the loss grows to ${short(losses[losses.length - 1])} in ${length(reply)}`
      : "the very first step is too large to store";
  const unseen = plane.includes(steepest)
    ? ""
    : `, most of all in the ${parameterName(shown, steepest)}`;
  return `Descent diverges${unseen}. ${excess} Each step jumps over the valley and lands ${further} from its floor, so ${outcome}. Lower the rate.`;
}

function progress(reply: DescentReply): string {
  const { rate, limit, condition, status, least, standardized } = reply;
  const outcome =
    status === "converged"
      ? `Within ${length(reply)} it reaches the minimum loss, ${short(least, 6)}.`
      : finalLoss(reply) === short(least, 6)
        ? `After ${length(reply)} the loss is all but at its minimum, ${finalLoss(reply)}.`
        : `After ${length(reply)} the loss is ${finalLoss(reply)}, against a minimum of ${short(least, 6)}.`;
  const overshoots = rate > limit / 2;
  if (!reply.unique) {
    return `The loss has a level floor, along which many sets of coefficients fit equally well: a feature is constant, or a combination of others. Descent heads for the nearest, and the ring marks the one that ols picks. ${outcome}`;
  }
  if (condition < NARROW) {
    const manner = overshoots
      ? "overshoots the minimum, but by less each time"
      : "heads almost straight for the minimum";
    return `The bowl is nearly round, so each step ${manner}. ${outcome}`;
  }
  const valley = `The valley curves ${short(condition, 2)} times as sharply across as along.`;
  const manner = overshoots
    ? `Each step overshoots its floor, so the path zigzags${condition > HAIRLINE ? " too finely to see" : ""}.`
    : "Descent drops to its floor, then creeps along it.";
  return `${valley} ${manner} ${outcome}${standardized ? "" : " Standardize to make the bowl rounder."}`;
}

/** The run on show, beside the usual one in the other coordinates. */
function comparison(reply: DescentReply): string {
  const { references, least } = reply;
  const raw = reply.standardized ? references.raw : reply;
  const standardized = reply.standardized ? reply : references.standardized;
  const reached =
    standardized.status === "converged"
      ? ", the minimum"
      : `, where the minimum is ${short(least, 6)}`;
  return `On raw features, ${length(raw)} at a rate of ${short(raw.rate)} leave a loss of ${finalLoss(raw)}. Standardized, ${length(standardized)} at ${short(standardized.rate)} reach ${finalLoss(standardized)}${reached}.`;
}

export function sentenceFor(shown: Shown<DescentReply>, compare: boolean): string {
  const { reply } = shown;
  const { rate, limit, references, standardized, losses, notes } = reply;
  const usual = standardized ? references.standardized : references.raw;
  const isUsual = rate === usual.rate && losses[0] === usual.losses[0];
  const cause = `One rate must serve every coefficient, and on raw features the steepest direction caps it at ${short(references.raw.quoted_limit, 4)}.`;
  const lesson =
    rate >= limit
      ? instability(shown)
      : compare && isUsual
        ? `${comparison(reply)} ${cause}`
        : progress(reply);
  return paragraphOf([lesson, ...textsOf(notes)]);
}
