/** Where choices come from, and the changes to them that take more than a line. */
import type { Suggestion } from "../../data/replies/studio/read.ts";
import type { Choices, Setting } from "./work.ts";

export const suggested = ({ response, label, reasons }: Suggestion): Choices => ({
  response,
  logResponse: false,
  label,
  settings: reasons.map((reason) => ({
    use: !reason,
    form: "plain",
    degree: 1,
    baseline: null,
    typed: null,
    reason,
  })),
  excluded: new Int32Array(),
  method: null,
  penalty: "min",
  plotted: null,
});

export const withSettings = (
  { settings }: Choices,
  columns: number[],
  change: Partial<Setting>,
): Partial<Choices> => ({
  settings: settings.map((setting, at) =>
    columns.includes(at) ? { ...setting, ...change } : setting,
  ),
});

export const excluding = ({ excluded }: Choices, rows: Iterable<number>): Partial<Choices> => ({
  excluded: Int32Array.from(new Set([...excluded, ...rows])).sort(),
});

export const toggling = (choices: Choices, row: number): Partial<Choices> =>
  choices.excluded.includes(row)
    ? { excluded: choices.excluded.filter((other) => other !== row) }
    : excluding(choices, [row]);

/** For a change after which a λ set by hand would mean something else. A rule for λ still holds. */
export const keepingRule = ({ penalty }: Choices, change: Partial<Choices>): Partial<Choices> => ({
  ...change,
  penalty: typeof penalty === "number" ? "min" : penalty,
});
