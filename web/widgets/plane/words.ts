/** What the plane figure says. */
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { Accuracy, PlaneReply } from "../../data/replies/plane.ts";
import { digits, short, whole } from "../../plot/format.ts";
import { slopesOf } from "./result.ts";

/** Below this, correlation adds under a tenth to the wobble, and is not worth blaming. */
const NOTABLE_INFLATION = 1.1;

const TRADES = {
  better: "A good trade",
  even: "About an even trade",
  worse: "A bad trade",
};

const both = (values: number[], count = 2, sign = ""): string =>
  values.map((value) => sign + digits(value, count)).join(" and ");

/** Two decimals, or as many as it takes not to read as 1. */
export function correlationText(correlation: number): string {
  const roundsToOne = (decimals: number): boolean => Math.abs(+correlation.toFixed(decimals)) === 1;
  const decimals = [2, 3, 4, 5].find((count) => !roundsToOne(count));
  if (!decimals) return correlation > 0 ? "nearly 1" : "nearly −1";
  return short(+correlation.toFixed(decimals), decimals);
}

function leastSquares(reply: PlaneReply): string {
  const { correlation, inflation, fitted, truth } = reply;
  const wobble = truth ? `±${digits(truth.wobble, 2)}` : both(fitted.wobble, 2, "±");
  const moves = `from sample to sample its slopes ${truth ? "" : "would "}wobble by ${wobble}`;
  if (inflation < NOTABLE_INFLATION) {
    return `With little or no correlation, the points hold the plane on all sides: ${moves}.`;
  }
  return `At a correlation of ${correlationText(correlation)} the points gather towards a line, and the plane rocks about it: ${moves}, which is ${digits(inflation, 2)} times as much as with no correlation.`;
}

function ridgeAgainstTruth({
  wobble,
  bias,
  error,
  least_squares_error,
  verdict,
}: Accuracy): string {
  const before = digits(least_squares_error, 2);
  return `Ridge takes the slopes’ wobble from ±${before} to ±${digits(wobble, 2)}, at the price of a bias of ${digits(bias, 2)}. ${TRADES[verdict]}: in all they miss the truth by about ${digits(error, 2)}, against ${before} for least squares.`;
}

function ridgeAlone({ fitted, least_squares, noise }: PlaneReply): string {
  const moved = `from ${both(slopesOf(least_squares, 0), 3)} to ${both(slopesOf(fitted, 0), 3)}`;
  if (!noise) return `With no noise there is no wobble to steady. Ridge takes the slopes ${moved}.`;
  return `Ridge takes the wobble from ${both(least_squares.wobble, 2, "±")} to ${both(fitted.wobble, 2, "±")}, but adds bias: the slopes go ${moved}. Whether that is nearer the truth, this figure cannot tell.`;
}

function lesson(reply: PlaneReply): string {
  if (Number.isNaN(reply.r2[0])) {
    return `${reply.response} is the same in every row, so the plane is level, and R² has nothing to measure.`;
  }
  if (reply.lam) return reply.truth ? ridgeAgainstTruth(reply.truth) : ridgeAlone(reply);
  if (!reply.noise) return "Every point lies on the plane, so there is no noise to make it wobble.";
  return leastSquares(reply);
}

export function sentenceFor(reply: PlaneReply): string {
  const drawn = reply.points.rows.length;
  const thinned = `All ${whole(reply.n)} points are fitted, and ${whole(drawn)} are drawn.`;
  return paragraphOf([
    lesson(reply),
    ...(drawn < reply.n ? [thinned] : []),
    ...textsOf(reply.notes),
  ]);
}
