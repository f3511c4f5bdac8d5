/** A model written as a formula. Only Python reads one: fitscope/views/studio/formula.py. */
import type { Model, Term, Variable } from "./model.ts";
import { isSameTerm } from "./terms.ts";

type Named = readonly { name: string }[];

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
