/** The columns of a table that a widget shows: the `sample` argument of every view. */
import { holdsCategories, indicatorsOf } from "./indicators.ts";
import { limitPassed } from "./limits.ts";
import {
  asText,
  type Column,
  isNumeric,
  type NumberColumn,
  type Table,
  type TextColumn,
  type Truth,
} from "./table.ts";

export interface Sample {
  names: string[];
  columns: Float64Array[];
  response: string;
  y: Float64Array;
  weights?: { name: string; values: Float64Array };
  group?: TextColumn;
  truth?: Truth;
  gaps?: string;
  /** The description that stands for the columns, if the table is `described`. */
  model?: object;
}

export interface Preview {
  key: string;
  reply: unknown;
}

export interface Choice {
  x?: string | string[];
  y?: string;
  weights?: string;
  group?: string;
  /** How many predictors the widget can show. */
  most?: number;
  /** Columns of text may be predictors, as indicators. */
  takesText?: boolean;
}

function namesIn(x: string | string[], table: Table): string[] {
  if (Array.isArray(x)) return x;
  if (table.columns.some(({ name }) => name === x)) return [x];
  // The JSON form is for lists in which a name holds a comma.
  if (/^\[".*"\]$/s.test(x)) return JSON.parse(x);
  return x.split(x.includes(",") ? "," : " ").flatMap((name) => name.trim() || []);
}

function named(table: Table, attribute: string, name: string, mayBeText: boolean): Column {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column && (isNumeric(column) || mayBeText)) return column;
  const names = table.columns.map((candidate) => candidate.name);
  const known = names.slice(0, 12).join(", ") + (names.length > 12 ? ", …" : "");
  const why = column ? "holds text, not numbers" : `does not exist. The columns are ${known}`;
  throw new Error(`The ${attribute} attribute names the column "${name}", which ${why}.`);
}

/** The columns to choose from by default. A row counter serves only where nothing else does. */
function variables(table: Table): NumberColumn[] {
  const numeric = table.columns.filter(isNumeric);
  const asides = new Map(table.asides);
  const others = numeric.filter(({ name }) => !asides.has(name));
  return others.length > 1 ? others : numeric;
}

/** These predictors as columns of numbers. */
function encoded(predictors: Column[]): NumberColumn[] {
  const width = predictors.reduce((sum, c) => sum + (isNumeric(c) ? 1 : c.ends.length - 1), 1);
  const limit = !predictors.every(isNumeric) && limitPassed(predictors[0].values.length, width);
  if (limit)
    throw new Error(
      `With its categories as indicators, the data has more than ${limit}. Choose columns with the x attribute.`,
    );
  return predictors.flatMap((column) => (isNumeric(column) ? column : indicatorsOf(column)));
}

export function sampleOf(table: Table, choice: Choice): Sample {
  const { x, y, weights, group, most = Infinity, takesText = false } = choice;
  const roles = new Map<Column, string>();
  const take = <Kind extends Column = NumberColumn>(attribute: string, name: string): Kind => {
    const column = named(
      table,
      attribute,
      name,
      attribute === "x" ? takesText : attribute === "group",
    );
    const other = roles.get(column) ?? attribute;
    if (other !== attribute) {
      throw new Error(`The ${other} and ${attribute} attributes both name the column "${name}".`);
    }
    roles.set(column, attribute);
    return column as Kind;
  };
  const numeric = table.columns.filter(isNumeric);
  const asked = x?.length ? namesIn(x, table).map((name) => take<Column>("x", name)) : undefined;
  const askedResponse = y ? take("y", y) : undefined;
  const weighting = weights
    ? { name: weights, values: take("weights", weights).values }
    : undefined;
  const grouping = group ? asText(take<Column>("group", group)) : undefined;
  const free = variables(table).filter((column) => !roles.has(column));
  const response = askedResponse ?? free.pop();
  const isUsual = (column: Column): boolean =>
    isNumeric(column) ? free.includes(column) : takesText && holdsCategories(column);
  const predictors = encoded(asked ?? table.columns.filter(isUsual).slice(0, most));
  if (!response || !predictors.length) {
    throw new Error("The data needs two columns of numbers: a predictor and a response.");
  }
  if (predictors.length > most) {
    throw new Error(
      `The x attribute names ${predictors.length} columns; this widget takes ${most}.`,
    );
  }
  // An example's truth describes all of its columns, in their own order.
  const inOrder = [...predictors, response].every((column, j) => column === numeric[j]);
  const whole = inOrder && predictors.length + 1 === numeric.length;
  return {
    names: predictors.map(({ name }) => name),
    columns: predictors.map(({ values }) => values),
    response: response.name,
    y: response.values,
    weights: weighting,
    group: grouping,
    truth: whole ? table.truth : undefined,
    gaps: table.gaps,
    model: table.described?.model,
  };
}

/** Names the state that a preview is the result of. Options that are undefined do not count. */
export function previewKey(view: string, sample: Sample, options: object): string {
  const { names, response, weights, group } = sample;
  const all = { ...options, weights: weights?.name, group: group?.name };
  const given = Object.entries(all).filter(([, value]) => value !== undefined);
  return JSON.stringify([view, names, response, given.sort(([a], [b]) => (a < b ? -1 : 1))]);
}
