/** The design matrix: asking Python for it, and putting it together from what is here already. */

import { type Sample, sampleOf } from "../data/sample.ts";
import type { NumberColumn, Table } from "../data/table.ts";
import { fingerprint } from "../runtime/held-arrays.ts";
import { type DesignReply, EXCLUDED, MISSING, type Term, USED } from "./replies.ts";
import type { Work } from "./state/work.ts";

export interface Matrix {
  features: (NumberColumn & { key: string; term: Term })[];
  /** It is NaN in the rows that are out. */
  response: NumberColumn;
  /** The features and the response, for a widget. */
  table: Table;
  sample: Sample;
  terms: Term[];
  notes: string[];
  /** The number of rows in use. */
  n: number;
}

export interface DesignRequest {
  /** Equal for two requests that are for the same matrix. */
  key: string;
  sample: Sample;
  options: object;
  have: Map<string, Float64Array>;
  datedResponse: boolean;
}

export const isWide = ({ features, n }: Matrix): boolean => features.length + 1 >= n;

/** Whether all of its views together are too quick to be worth putting off. */
export const isLight = ({ features: { length: p }, n }: Matrix): boolean =>
  n <= 20_000 && n * p * Math.min(n, p) <= 3e6;

export function requestFor({ table, choices }: Work, before?: Matrix): DesignRequest {
  const predictors = choices.settings.flatMap(({ use, form, degree, baseline }, column) =>
    use && column !== choices.response
      ? [{ ...table.columns[column], column, form, degree, baseline }]
      : [],
  );
  const { name, kind, values } = table.columns[choices.response];
  const sample = { names: [], columns: [], response: name, y: values as Float64Array };
  const state = { log: choices.logResponse, predictors, excluded: choices.excluded };
  // A column that enters as it is has its position for a key.
  const have = new Map<string, Float64Array>(before?.features.map((f) => [f.key, f.values]));
  for (const column of predictors) {
    if (column.kind !== "text") have.set(String(column.column), column.values);
  }
  return {
    key: fingerprint({ sample, state }),
    sample,
    options: { ...state, have: [...have.keys()] },
    have,
    datedResponse: kind === "date" && !choices.logResponse,
  };
}

export function assemble(
  { matrix, counts }: DesignReply,
  asked: DesignRequest,
): Matrix | undefined {
  if (!matrix) return undefined;
  const { terms, notes } = matrix;
  const features = matrix.features.map(({ key, name, values, term: at }) => {
    const term = terms[at];
    const dates = term.kind === "date" && key === String(term.column);
    return {
      key,
      name,
      term,
      kind: dates ? ("date" as const) : ("number" as const),
      values: (values ?? asked.have.get(key)) as Float64Array,
    };
  });
  const response: NumberColumn = {
    name: matrix.response,
    values: matrix.y,
    kind: asked.datedResponse ? "date" : "number",
  };
  const why = counts[MISSING] ? "by choice or for a missing value" : "by choice";
  const table = { columns: [...features, response], gaps: counts[EXCLUDED] ? why : undefined };
  return { features, response, table, sample: sampleOf(table, {}), terms, notes, n: counts[USED] };
}
