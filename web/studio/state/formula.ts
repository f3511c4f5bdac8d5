/** A model written as a formula. Only Python reads one: fitscope/views/studio/formula.py. */
import type { Model, Term, Variable } from "./model.ts";
import { isSameTerm, isSameVariable } from "./terms.ts";

type Named = readonly { name: string }[];

const FEWEST_TO_SHORTEN = 5;

const quoted = (name: string): string =>
  /^\p{L}[\p{L}0-9_.]*$/u.test(name) ? name : `\`${name.replace(/[`\\]/g, "\\$&")}\``;

const written = ({ form, columns }: Variable, nameOf: (column: number) => string): string =>
  form.replace(/\$(\d+)/g, (_, k) => nameOf(columns[k - 1]));

export const variableText = (variable: Variable, columns: Named): string =>
  written(variable, (at) => quoted(columns[at].name));

/** A term as a label, which needs no backticks. */
export const termLabel = (term: Term, columns: Named): string =>
  term.map((variable) => written(variable, (at) => columns[at].name)).join(" × ");

/** Neighbours that also interact are written `a * b`. */
export function formulaText({ response, terms, intercept }: Model, columns: Named): string {
  const text = (term: Term, sign: string): string =>
    term.map((variable) => variableText(variable, columns)).join(sign);
  const products = new Set(terms.filter((term) => term.length > 1));
  const alone = terms.filter((term) => term.length === 1).flat();
  const parts = intercept ? [] : ["0"];
  for (let i = 0; i < alone.length; i++) {
    // Only the first product still to be written can be folded in, or their order would change.
    const [next] = products;
    if (next && isSameTerm(next, alone.slice(i, i + 2))) {
      parts.push(text(next, " * "));
      products.delete(next);
      i++;
    } else parts.push(text([alone[i]], ""));
  }
  parts.push(...Array.from(products, (term) => text(term, ":")));
  return `${variableText(response, columns)} ~ ${parts.join(" + ") || "1"}`;
}

/** A model of many terms as a small change to another: “A − age”. Otherwise it is undefined. */
export function asChangeOf(
  name: string,
  base: Model,
  model: Model,
  columns: Named,
): string | undefined {
  const isAlike =
    isSameVariable(base.response, model.response) && base.intercept === model.intercept;
  if (!isAlike || model.terms.length < FEWEST_TO_SHORTEN) return undefined;
  const [before, after] = [base, model].map(
    ({ terms }) => new Set(terms.map((term) => termLabel(term, columns))),
  );
  const only = (sign: string, these: Set<string>, those: Set<string>): string[] =>
    [...these].filter((label) => !those.has(label)).map((label) => `${sign}\u00a0${label}`);
  const changes = [...only("−", before, after), ...only("+", after, before)];
  if (2 * changes.length >= after.size) return undefined;
  return changes.length ? [name, ...changes].join(" ") : `The terms of ${name}`;
}
