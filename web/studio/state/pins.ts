/** Models that the user has set aside to compare with, and the rows on which they are tested. */
import type { Column } from "../../data/table.ts";
import { formulaText, variableText } from "./formula.ts";
import { type FullModel, isPenalized, type Method } from "./model.ts";
import { type Choices, valueText } from "./work.ts";

export const MOST_PINS = 8;
const MOST_LEVELS = 3;

/** A model as fitscope/views/studio/pins.py takes it. Models that fit alike have the same key. */
export interface Entry {
  key: string;
  formula: string;
  weights: string | null;
  baselines: FullModel["baselines"];
  method: Method;
}

export function entryOf(model: FullModel, columns: Column[]): Entry {
  const { method, baselines } = model;
  const formula = formulaText(model, columns);
  const weights = model.weights && variableText(model.weights, columns);
  const { name, penalty, mix, quantile } = method;
  const settings = [
    isPenalized(name) && [penalty, baselines],
    name === "elastic_net" && mix,
    name === "quantile" && quantile,
  ];
  const key = JSON.stringify([formula, weights, name, settings]);
  return { key, formula, weights, baselines, method };
}

const knownLevels = new WeakMap<Column, number[]>();

/** A column's values, if it has few enough to mark a split. */
export function splitLevels(column: Column): number[] {
  const known = knownLevels.get(column);
  if (known) return known;
  const levels = new Set<number>();
  for (const value of column.values) {
    if (column.kind === "text" ? value >= 0 : !Number.isNaN(value)) levels.add(value);
    if (levels.size > MOST_LEVELS) break;
  }
  const few = levels.size > 1 && levels.size <= MOST_LEVELS;
  knownLevels.set(column, few ? [...levels].sort((a, b) => a - b) : []);
  return splitLevels(column);
}

/** The held-out rows as fitscope/views/studio/scoring.py takes them. */
export function describeHoldout({ holdout }: Choices, columns: Column[]): object | null {
  if (holdout?.kind !== "column") return holdout ?? null;
  const column = columns[holdout.column];
  const level = splitLevels(column).find((each) => valueText(column, each) === holdout.text);
  return { kind: "column", column: holdout.column, level: level ?? null };
}
