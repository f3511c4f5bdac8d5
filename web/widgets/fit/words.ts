/** What the fit widget says about its result. */
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { FitReply } from "../../data/replies/fit.ts";
import { digits, percent, plural, short } from "../../plot/format.ts";
import type { Shown } from "../../runtime/requests.ts";
import { isHeld } from "../point-editor/state.ts";
import { ROBUST } from "./lines.ts";
import type { FitState } from "./state.ts";

function challenge({ your_rss: yours }: FitReply, state: FitState): string {
  const handles = isHeld(state) ? "the handle" : "the two handles";
  const weighted = state.weights ? "weighted " : "";
  return `Drag ${handles} to make the ${weighted}residual sum of squares (RSS), now ${short(yours, 4)}, as small as you can.`;
}

function contest({ rss, your_rss: yours }: FitReply): string {
  if (yours == null || rss == null) return "";
  const excess = yours / rss - 1;
  const verdict = !(excess >= 0.005)
    ? "as good as the best"
    : excess < 1
      ? `${percent(excess)} more than the best`
      : rss > yours * 1e-12
        ? `${short(yours / rss)} times the best`
        : "while the best leaves none";
  return `Your line leaves an RSS of ${short(yours, 4)}, ${verdict}. However you drag it, it cannot go below ${short(rss, 4)}.`;
}

function acrossGroups({ reply, sample }: Shown<FitReply>, x: string, y: string): string {
  const pooled = reply.slope ?? 0;
  const slopes = reply.groups?.flatMap(({ slope }) => slope ?? []) ?? [];
  if (slopes.length < 2) return "";
  const group = sample.group?.name;
  if (reply.is_simpsons_paradox) {
    const [together, within] = pooled < 0 ? ["falls", "rises"] : ["rises", "falls"];
    return `All together, ${y} ${together} as ${x} grows, yet within each ${group} it ${within}. This is Simpson’s paradox: the pooled line follows the gaps between the groups.`;
  }
  return `Within each ${group} the slope is between ${short(Math.min(...slopes))} and ${short(Math.max(...slopes))}. All together, it is ${short(pooled)}.`;
}

function againstRobust({ slope, robust = [] }: FitReply, { readonly }: FitState): string {
  if (!robust.length) return "";
  const others = robust.map((line) => `${short(line.slope)} by ${ROBUST[line.method].name}`);
  const lesson = readonly
    ? "A point far above or below the rest pulls least squares the most."
    : "Drag a point far up or down, and see which line follows it.";
  return `The slope is ${short(slope)} by least squares, against ${others.join(" and ")}. ${lesson}`;
}

function trend({ effect, r2 }: FitReply, state: FitState, step: string, y: string): string {
  if (effect == null || r2 == null) return "";
  // A factor near 1 needs digits enough to tell it from 1.
  const zeros = Math.min(12, Math.max(0, -Math.floor(Math.log10(Math.abs(effect - 1)))));
  const change = state.logY
    ? `multiplies the predicted ${y} by ${short(effect, 3 + zeros)}`
    : `${effect < 0 ? "lowers" : "raises"} the predicted ${y} by ${short(Math.abs(effect))}`;
  if (isHeld(state)) return `${step} ${change}.`;
  const explained = state.logY ? "the variation in its logarithm" : "its variation";
  return `${step} ${change}, and the line explains ${percent(Math.max(r2, 0))} of ${explained}.`;
}

function lessonOf(shown: Shown<FitReply>, state: FitState, dates: boolean): string {
  const { reply, sample } = shown;
  if (reply.slope == null || reply.r2 == null) return "";
  if (state.guess) return challenge(reply, state);
  const { xTitle: x = sample.names[0], yTitle: y = sample.response } = state;
  const unit = dates ? "Each day" : `Each extra unit of ${x}`;
  const exact = "A line passes exactly through any two points. A third makes it compromise.";
  return (
    contest(reply) ||
    (reply.n === 2 && !isHeld(state) && exact) ||
    acrossGroups(shown, x, y) ||
    againstRobust(reply, state) ||
    (reply.slope === 0 && `The best line is flat: it predicts the same ${y} whatever ${x} is.`) ||
    trend(reply, state, state.logX ? `Each doubling of ${x}` : unit, y)
  );
}

export const sentenceFor = (shown: Shown<FitReply>, state: FitState, dates: boolean): string =>
  paragraphOf([lessonOf(shown, state, dates), ...textsOf(shown.reply.notes)]);

export function spokenFit({ reply }: Shown<FitReply>, { guess }: FitState): string {
  const { n, left, equation, r2, notes, your_equation: yours, your_rss } = reply;
  const line = equation ? `${left} = ${equation}.` : "";
  const quality = r2 == null ? "" : `R squared is ${digits(r2, 3)}.`;
  const own = yours ? `Your line is ${left} = ${yours}.` : "";
  const results = guess
    ? [own, your_rss == null ? "" : `Its RSS is ${short(your_rss, 4)}.`]
    : [line, quality, own, contest(reply)];
  return [`${plural(n, "point")}.`, ...results, ...textsOf(notes)].join(" ");
}
