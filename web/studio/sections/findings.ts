/** A fit in words: what it found, and how to read its table. */

import { textsOf } from "../../data/notes.ts";
import type { Predictor } from "../../data/replies/studio/design.ts";
import type { Clear, ModelReply } from "../../data/replies/studio/model.ts";
import { percent, plural, short, whole } from "../../plot/format.ts";
import { listed } from "../controls/long-lists.ts";
import type { Design } from "../state/description.ts";
import { methodTitle } from "../state/model.ts";

const NOTABLE_ADJUSTMENT = 0.1;
const ROBUST = "The standard errors, tests and intervals are robust (HC3) to unequal variance.";
const INTERACTING =
  "The coefficient of a term that interacts is its slope where the other is 0, or at its baseline.";

/** The features, from the largest standardized coefficient down. */
export function byEffect({ estimate, unit }: ModelReply): number[] {
  const size = (j: number): number => Math.abs(estimate[j + 1] * unit[j]) || 0;
  return Array.from(unit, (_, j) => j).sort((a, b) => size(b) - size(a));
}

/** Terms that cannot be told apart have no interval, and yet may carry the whole effect. */
function noneExcludingZero({ overall, names }: ModelReply, { tested }: Clear): string {
  const matterTogether = (overall?.p ?? 1) < 0.05;
  if (tested < names.length) {
    const together = matterTogether ? "The terms matter together, by the F test. " : "";
    return `${together}Some terms have no 95% interval, and the others’ intervals include zero.`;
  }
  return matterTogether && tested > 1
    ? "The terms matter together, by the F test, although each one’s 95% interval includes zero."
    : "No predictor has a 95% interval that excludes zero.";
}

function excludingZero(clear: Clear, named: (features: Int32Array) => string): string {
  const { features, tested, by_chance, beyond_chance } = clear;
  if (!beyond_chance) return `The 95% interval excludes zero for ${named(features)}.`;
  const count = `The 95% interval excludes zero for ${whole(features.length)} of ${plural(tested, "term")}, where chance alone would give about ${whole(by_chance)}.`;
  return beyond_chance.length
    ? `${count} Allowing for that, the evidence holds for ${named(beyond_chance)}.`
    : `${count} Allowing for that, no one term stands out.`;
}

/** With many terms for its rows, much of R² is noise that has been fitted. */
function adjusted({ r2, adj_r2 }: ModelReply): string {
  if (r2 === null || adj_r2 === null || r2 - adj_r2 < NOTABLE_ADJUSTMENT) return "";
  return `, or ${percent(Math.max(adj_r2, 0))} once adjusted for the number of terms`;
}

export function finding(reply: ModelReply): string {
  const { method, names, response, r2, estimate, n, df, clear, intercept } = reply;
  if (r2 === null) return `${response} is the same in every row, so there is nothing to explain.`;
  const about = intercept ? "" : " about 0";
  const explains = `explains ${percent(Math.max(r2, 0))} of the variation in ${response}${about}`;
  const order = byEffect(reply);
  const named = (some: number[], most: number): string =>
    listed(
      some.map((j) => names[j]),
      most,
    );
  if (method.name === "ols") {
    const title = reply.is_weighted ? "Weighted least squares" : "Least squares";
    if (df >= n) return `${title} passes through all ${plural(n, "row")}, whatever they hold.`;
    const opening = `${title} ${explains}${adjusted(reply)}.`;
    if (!clear?.tested) return opening;
    if (!clear.features.length) return `${opening} ${noneExcludingZero(reply, clear)}`;
    const inOrder = (features: Int32Array): string => {
      const chosen = new Set(features);
      return named(
        order.filter((j) => chosen.has(j)),
        7,
      );
    };
    return `${opening} ${excludingZero(clear, inOrder)}`;
  }
  const kept = order.filter((j) => estimate[j + 1] !== 0);
  const largest = kept.length ? `It leans most on ${named(kept.slice(0, 3), 3)}.` : "";
  if (method.name === "huber") {
    return `Huber’s fit follows the bulk of ${response}, and gives far rows less say. ${largest}`;
  }
  if (method.name === "quantile") {
    return `${methodTitle(method)} puts about ${percent(method.quantile)} of ${response} below the fit. ${largest}`;
  }
  if (!kept.length)
    return `At this λ every coefficient is 0: the model is the mean of ${response}.`;
  if (reply.lam === 0) return `With λ = 0 nothing is shrunk. The fit ${explains}. ${largest}`;
  if (method.name === "ridge") return `Ridge shrinks every term and ${explains}. ${largest}`;
  const keeps = `keeps ${whole(kept.length)} of ${plural(names.length, "term")}`;
  return `The ${methodTitle(method).toLowerCase()} ${keeps} and ${explains}. ${largest}`;
}

export const tooFewRows = (design: Design): string =>
  `With ${plural(design.names.length, "term")} and only ${plural(design.n, "row")}, least squares can match any response exactly, so its fit says nothing.`;

function residualsOf({ overall, is_weighted }: ModelReply): string[] {
  if (!overall?.sigma) return [];
  const [least, lower, median, upper, greatest] = Array.from(overall.residuals, (each) =>
    short(each, 4),
  );
  const subject = is_weighted ? "The weighted residuals" : "The residuals";
  return [
    `${subject} run from ${least} to ${greatest}, with quartiles ${lower}, ${median} and ${upper}.`,
  ];
}

export function readingNotes(reply: ModelReply, design: Design): string[] {
  const of = (test: (term: Predictor) => unknown): Predictor[] => design.predictors.filter(test);
  const about = (terms: Predictor[], say: (names: string) => string): string[] =>
    terms.length ? [say(listed(terms.map(({ name }) => name)))] : [];
  const timed = (kind: string): Predictor[] =>
    of((term) => term.kind === kind && !term.levels.length);
  const baselines = of((t) => t.has_baseline).map((t) => `${t.name} = ${t.level_names[0]}`);
  const rule = `λ = ${short(reply.lam, 4)}, on standardized columns. A penalty biases coefficients, so they have no intervals or p-values.`;
  return [
    ...textsOf(reply.notes),
    ...residualsOf(reply),
    ...(reply.lam === null ? [] : [rule]),
    ...(reply.tests && reply.method.errors === "hc3" ? [ROBUST] : []),
    ...(design.has_interaction ? [INTERACTING] : []),
    ...(baselines.length
      ? [`Each category is measured against its baseline: ${listed(baselines, 8)}.`]
      : []),
    ...about(timed("date"), (names) => `The slope of ${names} is per day, counted from 1970.`),
    ...about(timed("time"), (names) => `The slope of ${names} is per hour, counted from midnight.`),
    ...about(
      of((term) => term.is_centred),
      (names) =>
        `The powers of ${names} are taken from the middle of its values, which keeps them accurate.`,
    ),
    `An effect is the change in ${reply.response} per standard deviation of a term, in standard deviations.${reply.vif ? " VIF is how many times the other terms multiply a coefficient’s variance." : ""}`,
  ];
}
