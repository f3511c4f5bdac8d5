/** Where choices come from, and the changes to them that take more than a line. */
import type { Suggestion } from "../../data/replies/studio/read.ts";
import { type Method, type Model, modelOn, PLAIN, variableOf } from "./model.ts";
import { ownTerms, withoutColumns, withTerms } from "./terms.ts";
import type { Choices } from "./work.ts";

/** The response, explained by each `wanted` column that there is no reason to leave out. */
export function suggested(
  { response, label, reasons }: Suggestion,
  wanted = (_column: number): boolean => true,
): Choices {
  const terms = reasons.flatMap((reason, at) =>
    reason || at === response || !wanted(at) ? [] : [[variableOf(at)]],
  );
  return {
    model: modelOn(variableOf(response), terms),
    label,
    settings: reasons.map((reason) => ({ form: PLAIN, typed: null, reason })),
    excluded: new Int32Array(),
    plotted: null,
  };
}

/** A λ set by hand would mean something else for another response or method. A rule still holds. */
export function remodelled({ model }: Choices, change: Partial<Model>): Pick<Choices, "model"> {
  const next = { ...model, ...change };
  const { method } = next;
  const meaning = ({ response, method: { name, mix } }: Model): string =>
    JSON.stringify([response.form, response.columns, name, mix]);
  const isInherited = typeof method.penalty === "number" && method.penalty === model.method.penalty;
  if (isInherited && meaning(next) !== meaning(model)) next.method = { ...method, penalty: "min" };
  return { model: next };
}

export const withMethod = (choices: Choices, change: Partial<Method>): Pick<Choices, "model"> =>
  remodelled(choices, { method: { ...choices.model.method, ...change } });

/** Each column comes in the form that it last had. */
export function ticking(choices: Choices, columns: number[]): Partial<Choices> {
  const { model, settings } = choices;
  const own = ownTerms(model.terms);
  const added = columns
    .filter((at) => !own.has(at))
    .map((at) => [variableOf(at, settings[at].form)]);
  return remodelled(choices, { terms: withTerms(model.terms, added) });
}

export function unticking(choices: Choices, columns: number[]): Partial<Choices> {
  const { model } = choices;
  const [own, settings] = [ownTerms(model.terms), [...choices.settings]];
  for (const at of columns) {
    settings[at] = { ...settings[at], form: own.get(at)?.[0].form ?? settings[at].form };
  }
  return { settings, ...remodelled(choices, { terms: withoutColumns(model.terms, columns) }) };
}

/** A predictor that becomes the response changes places with the old one. */
export function explaining(choices: Choices, column: number): Partial<Choices> {
  const { terms, response } = choices.model;
  const [old] = response.columns;
  const swapped = ownTerms(terms).has(column)
    ? [[variableOf(old, choices.settings[old].form)]]
    : [];
  const others = withTerms(withoutColumns(terms, [column]), swapped);
  return { plotted: null, ...remodelled(choices, { response: variableOf(column), terms: others }) };
}

export function withBaseline(choices: Choices, column: number, level: number): Partial<Choices> {
  const others = choices.model.baselines.filter(([at]) => at !== column);
  return remodelled(choices, { baselines: [...others, [column, level]] });
}

export const excluding = ({ excluded }: Choices, rows: Iterable<number>): Partial<Choices> => ({
  excluded: Int32Array.from(new Set([...excluded, ...rows])).sort(),
});

export const toggling = (choices: Choices, row: number): Partial<Choices> =>
  choices.excluded.includes(row)
    ? { excluded: choices.excluded.filter((other) => other !== row) }
    : excluding(choices, [row]);
