/** Taking the user's model from one reading of a file to another. */
import { type Column, levelText } from "../../data/table.ts";
import type { Choices, FileTable, Model, Setting, Work } from "./work.ts";

/** Choices in terms that outlast their table: names, the text of categories, and lines. */
export function modelOf({ table, choices }: Work): Model {
  const columns = table.columns.map((column, at) => {
    const { baseline, typed } = choices.settings[at];
    const text = (level: number | null): string | null =>
      column.kind === "text" && level !== null ? levelText(column, level) : null;
    return { name: column.name, kind: column.kind, baseline: text(baseline), typed: text(typed) };
  });
  const excluded = choices.excluded.map((row) => table.lines[row]);
  return { columns, choices: { ...choices, excluded } };
}

/**
 * Whatever still applies stays chosen, and `fresh` supplies the rest. Where `sameCells` is set, a
 * column that has only been renamed, as by another encoding, is known by its place.
 */
export function carriedOver(
  { columns, choices }: Model,
  table: FileTable,
  fresh: Choices,
  sameCells: boolean,
): Choices {
  const places = new Map(table.columns.map(({ name }, at) => [name, at]));
  const names = new Set(columns.map(({ name }) => name));
  const inPlace = sameCells && columns.length === table.columns.length;
  const moved = columns.map(({ name, kind }, from) => {
    const isRenamed = inPlace && !names.has(table.columns[from].name);
    const to = places.get(name) ?? (isRenamed ? from : undefined);
    return to !== undefined && table.columns[to].kind === kind ? to : undefined;
  });
  const response = moved[choices.response];
  if (response === undefined && !sameCells) return fresh;

  const settings = [...fresh.settings];
  for (const [from, to] of moved.entries()) {
    const setting = choices.settings[from];
    // A column that was left out for the user is judged again on what it now holds.
    if (to === undefined || (setting.reason && !setting.use && !fresh.settings[to].reason))
      continue;
    settings[to] = withLevels(setting, columns[from], table.columns[to]);
  }
  const lines = new Set(sameCells ? choices.excluded : []);
  return {
    ...choices,
    settings,
    response: response ?? fresh.response,
    logResponse: response !== undefined && choices.logResponse,
    label: choices.label === null ? null : (moved[choices.label] ?? fresh.label),
    excluded: table.lines
      .map((line, row) => (lines.has(line) ? row : -1))
      .filter((row) => row >= 0),
  };
}

function withLevels(setting: Setting, before: Model["columns"][0], column: Column): Setting {
  if (column.kind !== "text") return setting;
  const find = (text: string | null): number | null => {
    if (text === null) return null;
    const level = column.ends.findIndex((_, level) => levelText(column, level) === text);
    return level < 0 ? null : level;
  };
  return { ...setting, baseline: find(before.baseline), typed: find(before.typed) };
}
