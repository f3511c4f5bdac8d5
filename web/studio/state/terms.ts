/** What clicks do to a model's terms. */
import type { Term, Variable } from "./model.ts";

export const isSameVariable = (a: Variable, b: Variable): boolean =>
  a.form === b.form && a.columns.join() === b.columns.join();

/** The order of an interaction's variables does not matter. */
export const isSameTerm = (a: Term, b: Term): boolean =>
  a.length === b.length && a.every((one) => b.some((other) => isSameVariable(one, other)));

const onlyColumn = (term: Term): number | undefined =>
  term.length === 1 && term[0].columns.length === 1 ? term[0].columns[0] : undefined;

/** By column, the first term that is made of it alone: the one that its tick and its menu show. */
export function ownTerms(terms: Term[]): Map<number, Term> {
  const own = new Map<number, Term>();
  for (const term of terms) {
    const column = onlyColumn(term);
    if (column !== undefined && !own.has(column)) own.set(column, term);
  }
  return own;
}

/** A column's term takes its place in the table's order, and any other goes last. */
export function withTerms(terms: Term[], added: Term[]): Term[] {
  const place = (term: Term): number => onlyColumn(term) ?? Number.POSITIVE_INFINITY;
  const all = [...terms];
  for (const term of added) {
    if (terms.some((other) => isSameTerm(term, other))) continue;
    all.splice(all.findLastIndex((other) => place(other) <= place(term)) + 1, 0, term);
  }
  return all;
}

/** Every term that needs one of these columns goes with it. */
export function withoutColumns(terms: Term[], columns: number[]): Term[] {
  const gone = new Set(columns);
  return terms.filter((term) => !term.some((part) => part.columns.some((at) => gone.has(at))));
}

/** A variable takes another form, in its interactions too. */
export function reformed(terms: Term[], variable: Variable, form: string): Term[] {
  const changed = { ...variable, form };
  const replaced = (term: Term): Term =>
    term.map((part) => (isSameVariable(part, variable) ? changed : part));
  const hasChanged = (term: Term): boolean => term.some((part) => isSameVariable(part, changed));
  return terms
    .map(replaced)
    .filter((term, i, all) => !hasChanged(term) || all.findIndex((t) => isSameTerm(t, term)) === i);
}
