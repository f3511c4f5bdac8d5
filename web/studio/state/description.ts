/**
 * A model as Python is told of it: fitscope/views/studio/description.py. It names the table's own
 * arrays, which the worker keeps, so a change of model sends no more than the choices.
 */
import type { DesignSummary } from "../../data/replies/studio/design.ts";
import type { Column } from "../../data/table.ts";
import type { Setting, Work } from "./work.ts";

export interface Description {
  columns: Column[];
  lines: Int32Array;
  response: number;
  log: boolean;
  predictors: ({ column: number } & Pick<Setting, "form" | "degree" | "baseline">)[];
  excluded: Int32Array;
}

/** What Python has made of a description. The matrix itself stays there. */
export interface Design extends DesignSummary {
  model: Description;
}

/** A row's `status` in the design's reply. */
export const [USED, MISSING, EXCLUDED] = [0, 1, 2];

export function describe({ table: { columns, lines }, choices }: Work): Description {
  const { response, logResponse: log, excluded } = choices;
  const predictors = choices.settings.flatMap(({ use, form, degree, baseline }, column) =>
    use && column !== response ? [{ column, form, degree, baseline }] : [],
  );
  return { columns, lines, response, log, predictors, excluded };
}

export const isWide = ({ names, n }: Design): boolean => names.length + 1 >= n;

/** Whether all of its views together are too quick to be worth putting off. */
export const isLight = ({ names: { length: p }, n }: Design): boolean =>
  n <= 20_000 && n * p * Math.min(n, p) <= 3e6;
