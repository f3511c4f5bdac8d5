/**
 * A model, whole, as one plain value: what it explains, by which terms, and how it is fitted.
 * Columns go by position, so that a name is only ever text.
 */
import { short } from "../../plot/format.ts";

export const METHODS = ["ols", "huber", "quantile", "ridge", "lasso", "elastic_net"] as const;
export const ERRORS = ["classical", "hc3"] as const;

export type MethodName = (typeof METHODS)[number];

export const TITLES: Record<MethodName, string> = {
  ols: "Least squares",
  huber: "Huber",
  quantile: "Quantile",
  ridge: "Ridge",
  lasso: "Lasso",
  elastic_net: "Elastic net",
};

/** A way of fitting. It keeps the settings of the other ways, for when the user goes back. */
export interface Method {
  name: MethodName;
  /** λ, or the rule by which cross-validation picks it. */
  penalty: "min" | "1se" | number;
  /** The lasso's share of the elastic net's penalty. */
  mix: number;
  quantile: number;
  errors: (typeof ERRORS)[number];
}

/** A piece of a formula, such as `log($1)`, in which `$k` stands for the k-th of `columns`. */
export interface Variable {
  form: string;
  columns: number[];
}

/** One variable, or the product of several: an interaction. */
export type Term = Variable[];

export interface Model {
  response: Variable;
  terms: Term[];
  intercept: boolean;
  weights: Variable | null;
  /** The level is one of the column's own values. Any other column's baseline is its first. */
  baselines: [column: number, level: number][];
  /** Until one is named it is least squares, or the lasso where rows are too few for that. */
  method: Omit<Method, "name"> & { name: MethodName | null };
}

/** A model whose method is settled. */
export type FullModel = Model & { method: Method };

/** The forms that a click can give a column. */
export const PLAIN = "$1";
export const LOG = "log($1)";
export const ROOT = "sqrt($1)";
export const CATEGORIES = "factor($1)";
export const powers = (degree: number, of = PLAIN): string =>
  degree > 1 ? `poly(${of}, ${degree})` : of;

export const variableOf = (column: number, form = PLAIN): Variable => ({ form, columns: [column] });

export const modelOn = (response: Variable, terms: Term[]): Model => ({
  response,
  terms,
  intercept: true,
  weights: null,
  baselines: [],
  method: { name: null, penalty: "min", mix: 0.5, quantile: 0.5, errors: "classical" },
});

export const isPenalized = (name: MethodName): boolean =>
  name === "ridge" || name === "lasso" || name === "elastic_net";

export function methodTitle({ name, quantile }: Method): string {
  if (name !== "quantile") return TITLES[name];
  return quantile === 0.5 ? "Median regression" : `Quantile ${short(quantile, 4)}`;
}

/**
 * The model on another table, where `places` has each column's new position. Terms go with a column
 * that has gone, and so do the weights. Without its response there is no model.
 */
export function movedModel<Moved extends Model>(
  model: Moved,
  places: (number | undefined)[],
): Moved | undefined {
  const survives = ({ columns }: Variable): boolean =>
    columns.every((at) => places[at] !== undefined);
  const moved = ({ form, columns }: Variable): Variable => ({
    form,
    columns: columns.map((at) => places[at] as number),
  });
  const { response, terms, weights, baselines } = model;
  if (!survives(response)) return undefined;
  return {
    ...model,
    response: moved(response),
    terms: terms.filter((term) => term.every(survives)).map((term) => term.map(moved)),
    weights: weights && survives(weights) ? moved(weights) : null,
    baselines: baselines
      .filter(([at]) => places[at] !== undefined)
      .map(([at, level]) => [places[at], level]),
  };
}
