/** What the sampling widget says about its result. */
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { Bootstrapped, Shuffled, Simulated } from "../../data/replies/sampling.ts";
import { DASH, digits, plural, short, whole } from "../../plot/format.ts";
import type { SamplingReply } from "./reply.ts";

const share = (part: number): string => `${short(100 * part)}%`;

/** An interval, with the digits that tell its ends apart. */
function span(lower: number | null, upper: number | null): string {
  if (lower === null || upper === null) return DASH;
  const alike = Math.log10(Math.max(Math.abs(lower), Math.abs(upper)) / (upper - lower));
  const count = Math.min(Math.max(Math.ceil(alike) + 2, 3), 15);
  return `${short(lower, count)} to ${short(upper, count)}`;
}

function aboutOneSample({ slopes, margins, line, counted }: Simulated): string {
  const interval = span(slopes[0] - margins[0], slopes[0] + margins[0]);
  const outcome = counted ? "misses" : "holds";
  return `This sample's slope is ${short(slopes[0])}. Its 95% interval, ${interval}, ${outcome} the true slope of ${short(line.slope)}. Draw more, to see how often that happens.`;
}

/** Why the count came out as it did, where the noise and the errors in use explain it. */
function cause({ verdict, shape, errors, n }: Simulated): string {
  const hasHeavyTails = shape === "heavy" || shape === "cauchy";
  if (errors === "hc3") {
    if (verdict !== "holds")
      return `HC3 is only approximate, and ${n} points do not make it exact.`;
    return shape === "unequal" ? "HC3 errors largely allow for the unequal noise." : "";
  }
  if (shape === "unequal" && verdict === "under") {
    return "The noisiest points pull hardest on the slope, and the usual standard error does not know it. HC3 errors do.";
  }
  if (shape === "unequal") return "Under unequal noise, the usual standard error promises nothing.";
  if (hasHeavyTails && verdict !== "under") {
    return "A wild point tilts the line, but it widens that sample's interval too.";
  }
  return "";
}

function aboutCoverage(reply: Simulated): string {
  const { slopes, counted, usual, coverage, verdict } = reply;
  if (slopes.length === 1) return aboutOneSample(reply);
  const count = `${whole(counted)} of ${plural(slopes.length, "interval")} ${counted === 1 ? "misses" : "miss"} the true slope`;
  const range = `${whole(usual[0])} to ${whole(usual[1])}`;
  switch (verdict) {
    case "few":
      return `${count}. A 95% interval promises to miss 1 time in 20: draw 1,000 to see whether these do.`;
    case "fluke":
      return `${count}, where ${range} is usual. That is luck: with normal noise, exactly 95% hold it in the long run.`;
    case "holds":
      return `${count}, in line with 95%: anything from ${range} is usual. ${cause(reply)}`;
    default:
      return `${count}, so they cover ${share(coverage)}, not 95%, at which only ${range} would miss. ${cause(reply)}`;
  }
}

/** What a histogram of the slopes themselves shows. Under Cauchy noise they have no deviation. */
function aboutSpread({ slopes, spread, typical_error, shape }: Simulated): string {
  if (slopes.length === 1 || shape === "cauchy") return "";
  return `The slopes have an SD of ${short(spread, 2)}, against ${short(typical_error, 2)} by a typical sample's standard error.`;
}

function aboutShuffles(reply: Shuffled, x: string, y: string): string {
  const { slopes, counted, p, line, exhaustive, verdict } = reply;
  const opening = `Shuffling ${y} breaks any link with ${x}.`;
  const own = `the data's ${short(line.slope)}`;
  if (slopes.length === 1) {
    return `${opening} This shuffle's slope is ${short(slopes[0])}, against ${own}. Shuffle more, to see what chance alone can do.`;
  }
  const among = exhaustive
    ? `all ${plural(slopes.length, "order")}`
    : plural(slopes.length, "shuffle");
  const lesson = {
    rare: "chance alone rarely does that",
    common: "chance alone could well do that, though a link is not ruled out",
    undecided: "these shuffles cannot say which side of 0.05 it is on",
  }[verdict];
  const found = `Of ${among}, ${counted ? whole(counted) : "none"} gave a slope as steep as ${own}, either way.`;
  // All the orders include the data's own, and random ones have it added.
  const thus = exhaustive ? "So" : "Counting the data as one more,";
  return `${opening} ${found} ${thus} p\u00a0=\u00a0${short(p, 2)}: ${lesson}.`;
}

function aboutResamples(reply: Bootstrapped, x: string): string {
  const { n, slopes, lower, upper, slopeless, formula_lower, formula_upper } = reply;
  const opening = `Each resample picks ${whole(n)} of the ${whole(n)} points, with replacement.`;
  const lost = `${whole(slopeless)} of ${whole(slopes.length)} had only one value of ${x}, and so no slope`;
  if (lower === null) {
    return slopeless
      ? `${opening} ${lost}. There is no interval unless nearly all have one.`
      : `${opening} Resample more, to see how far the slope moves.`;
  }
  const found = `The middle 95% of their slopes run from ${span(lower, upper)}, and the formula gives ${span(formula_lower, formula_upper)}.`;
  return `${opening} ${found}${slopeless ? ` ${lost}.` : ""}`;
}

export function sentenceFor(reply: SamplingReply, x: string, y: string, ofSlopes: boolean): string {
  const lesson = (): string => {
    if (reply.mode === "simulate") {
      return `${ofSlopes ? aboutSpread(reply) : ""} ${aboutCoverage(reply)}`.trim();
    }
    return reply.mode === "shuffle" ? aboutShuffles(reply, x, y) : aboutResamples(reply, x);
  };
  return paragraphOf([lesson(), ...textsOf(reply.notes)]);
}

export function readoutsFor(reply: SamplingReply): [label: string, value: string][] {
  const count = whole(reply.slopes.length);
  if (reply.mode === "simulate") {
    return [
      ["Samples", count],
      ["Covered", share(reply.coverage)],
      ["SD of slopes", digits(reply.spread, 3)],
      ["Typical SE", digits(reply.typical_error, 3)],
    ];
  }
  if (reply.mode === "shuffle") {
    return [
      ["Shuffles", count],
      ["As steep", whole(reply.counted)],
      ["p", reply.slopes.length > 1 ? digits(reply.p, 2) : DASH],
      ["p by formula", digits(reply.formula_p, 2)],
    ];
  }
  return [
    ["Resamples", count],
    ["Slope", digits(reply.line.slope, 3)],
    ["SD of slopes", digits(reply.spread, 3)],
    ["SE by formula", digits(reply.formula_error, 3)],
  ];
}
