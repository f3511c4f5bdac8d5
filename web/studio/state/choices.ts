/** Where choices come from, and the changes to them that take more than a line. */
import type { Column } from "../../data/table.ts";
import type { Choices, FileTable, Setting, Work } from "./work.ts";

/** What fitscope/views/studio/suggest.py returns. */
export interface Suggestion {
  response: number;
  label: number | null;
  reasons: string[];
}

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

const levelCount = (column: Column): number => (column.kind === "text" ? column.ends.length : 0);

/** After a file is read another way, whatever still applies to the new table stays chosen. */
export function carriedOver(
  { table: old, choices }: Work,
  table: FileTable,
  fresh: Choices,
): Choices {
  const key = (column: Column): string => `${column.kind} ${levelCount(column)} ${column.name}`;
  const places = new Map(table.columns.map((column, at) => [key(column), at]));
  const moved = old.columns.map((column) => places.get(key(column)));
  const settings = [...fresh.settings];
  for (const [from, to] of moved.entries()) {
    if (to !== undefined) settings[to] = choices.settings[from];
  }
  const lines = new Set(choices.excluded.map((row) => old.lines[row]));
  const response = moved[choices.response];
  return {
    ...choices,
    settings,
    response: response ?? fresh.response,
    logResponse: response !== undefined && choices.logResponse,
    label: (choices.label === null ? undefined : moved[choices.label]) ?? fresh.label,
    excluded: table.lines
      .map((line, row) => (lines.has(line) ? row : -1))
      .filter((row) => row >= 0),
  };
}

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
