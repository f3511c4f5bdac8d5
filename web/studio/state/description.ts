/**
 * A model as Python is told of it: fitscope/views/studio/description.py. It names the table's own
 * arrays, which the worker keeps, so a change of model sends no more than the choices.
 */
import type { DesignSummary } from "../../data/replies/studio/design.ts";
import type { Column } from "../../data/table.ts";
import { formulaText, variableText } from "./formula.ts";
import type { Model } from "./model.ts";
import type { FileTable } from "./work.ts";

export interface Description {
  columns: Column[];
  lines: Int32Array;
  formula: string;
  weights: string | null;
  baselines: Model["baselines"];
  excluded: Int32Array;
}

/** What Python has made of a description. The matrix itself stays there. */
export interface Design extends DesignSummary {
  model: Description;
}

/** A row's `status` in the design's reply. */
export const [USED, MISSING, EXCLUDED, WEIGHTLESS] = [0, 1, 2, 3];

export const describe = (
  { columns, lines }: FileTable,
  model: Model,
  excluded: Int32Array,
): Description => ({
  columns,
  lines,
  formula: formulaText(model, columns),
  weights: model.weights && variableText(model.weights, columns),
  baselines: model.baselines,
  excluded,
});

export const isWide = ({ names, intercept, n }: Design): boolean =>
  names.length + Number(intercept) >= n;

/** Whether all of its views together are too quick to be worth putting off. */
export const isLight = ({ names: { length: p }, n }: Design): boolean =>
  n <= 20_000 && n * p * Math.min(n, p) <= 3e6;
