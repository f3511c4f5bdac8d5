/** What the solvers widget says about a stop. */
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { Solution, SolversReply, Stop } from "../../data/replies/solvers.ts";
import { short } from "../../plot/format.ts";
import { pairNames } from "./solvers.ts";

export const pairText = ({ pair }: SolversReply, { parameters }: Solution): string =>
  pair.map((j) => short(parameters?.[j])).join(" and ");

/** Enough digits to tell two sums of squares apart. */
function against({ rss }: Solution, best: Solution): string {
  const count = [4, 6, 8].find((k) => short(rss, k) !== short(best.rss, k)) ?? 10;
  return `${short(rss, count)} against ${short(best.rss, count)}`;
}

/** Which of the textbook's solvers have missed the least RSS, and why. */
function failures({ solutions, condition, unique }: Stop): string {
  const { inverse, pseudoinverse, ols } = solutions;
  const subject = pseudoinverse.lost ? "The explicit inverse" : "Only the explicit inverse";
  const cause = `the condition number of XᵀX, ${condition === null ? "infinite" : short(condition, 2)}, is too much for 16 digits`;
  const first = inverse.parameters
    ? `${subject} has lost the minimum RSS (${against(inverse, ols)})${unique ? `: ${cause}` : ""}.`
    : `${subject} fails outright: ${unique ? "once rounded, " : ""}XᵀX is singular.`;
  const second = `The pseudoinverse takes a real direction for rounding error, and misses the minimum RSS (${against(pseudoinverse, ols)}).`;
  return `${inverse.lost ? first : ""} ${pseudoinverse.lost ? second : ""}`.trim();
}

function exactTwin(reply: SolversReply, stop: Stop): string {
  const { pseudoinverse, ols } = stop.solutions;
  const [first, twin] = pairNames(reply);
  const choice = pseudoinverse.lost
    ? `ols picks ${pairText(reply, ols)}.`
    : `The pseudoinverse picks ${pairText(reply, pseudoinverse)}, and ols ${pairText(reply, ols)}.`;
  return `Now ${twin} is exactly twice ${first}, so many pairs of coefficients give the same fit. ${choice} ${failures(stop)}`;
}

function explosion(reply: SolversReply, stop: Stop): string {
  const { inverse, pseudoinverse, ols, ridge } = stop.solutions;
  const names = pairNames(reply).join(" and ");
  const tamed = `${ridge.exploded ? "Ridge gives" : "Only ridge tames them, to"} ${pairText(reply, ridge)}.`;
  if (inverse.lost || pseudoinverse.lost) {
    return `${failures(stop)} Fitscope’s ols still finds the minimum, with coefficients of ${pairText(reply, ols)} for ${names}. ${tamed}`;
  }
  return `The coefficients of ${names} have exploded to ${pairText(reply, ols)} in all three least-squares solvers. That is no rounding error: they fit noise with the tiny difference between the two. ${tamed}`;
}

function agreement(reply: SolversReply, stop: Stop, gap: number): string {
  const [first, twin] = pairNames(reply);
  const verdict =
    failures(stop) ||
    `All three least-squares solvers ${stop.unique ? "agree" : "reach the minimum RSS"}.`;
  if (!twin || !stop.unique) return verdict;
  return gap === 1
    ? `${verdict} Here ${twin} is independent noise. Close the gap to turn it into twice ${first}, and watch the coefficients.`
    : `${verdict} But ${twin} is becoming hard to tell from ${first}, and their coefficients are now ${pairText(reply, stop.solutions.ols)}. Keep closing the gap.`;
}

export function sentenceFor(reply: SolversReply, stop: Stop, gap: number): string {
  const lesson = !gap ? exactTwin : stop.solutions.ols.exploded ? explosion : agreement;
  return paragraphOf([lesson(reply, stop, gap).trim(), ...textsOf(reply.notes)]);
}
