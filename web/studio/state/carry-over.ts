/** Taking the user's model from one reading of a file to another. */
import { type Column, levelText } from "../../data/table.ts";
import { type Model, movedModel, variableOf } from "./model.ts";
import { movedComparison } from "./pins.ts";
import { ownTerms, withoutColumns, withTerms } from "./terms.ts";
import type { Choices, FileTable, Outline, Work } from "./work.ts";

export function outlineOf({ table, choices }: Work): Outline {
  const baselines = new Map(choices.model.baselines);
  const columns = table.columns.map((column, at) => {
    const text = (level: number | null = null): string | null =>
      column.kind === "text" && level !== null ? levelText(column, level) : null;
    const [baseline, typed] = [text(baselines.get(at)), text(choices.settings[at].typed)];
    return { name: column.name, kind: column.kind, baseline, typed };
  });
  const excluded = choices.excluded.map((row) => table.lines[row]);
  return { columns, choices: { ...choices, excluded } };
}

/**
 * Whatever still applies stays chosen, and `fresh` supplies the rest. Where `sameCells` is set, a
 * column that has only been renamed, as by another encoding, is known by its place.
 */
export function carriedOver(
  outline: Outline,
  table: FileTable,
  fresh: Choices,
  sameCells: boolean,
): Choices {
  const { columns, choices } = outline;
  const places = placesIn(table, columns, sameCells);
  if (!sameCells && !movedModel(choices.model, places)) return fresh;

  const settings = [...fresh.settings];
  const known = new Set<number>();
  const own = ownTerms(choices.model.terms);
  for (const [from, to] of places.entries()) {
    const setting = choices.settings[from];
    // A column that was left out for the user is judged again on what it now holds.
    if (to === undefined || (setting.reason && !own.has(from) && !fresh.settings[to].reason))
      continue;
    const typed = levelIn(table.columns[to], setting.typed, columns[from].typed);
    settings[to] = { ...setting, typed };
    known.add(to);
  }
  const model = modelIn(table, outline, places, fresh.model);
  const usable = fresh.settings.flatMap(({ reason }, at) => (reason ? [] : [[variableOf(at)]]));
  const newcomers = withoutColumns(usable, [...known, ...model.response.columns]);
  const lines = new Set(sameCells ? choices.excluded : []);
  return {
    ...choices,
    ...movedComparison(choices, places, model),
    model: { ...model, terms: withTerms(model.terms, newcomers) },
    settings,
    label: choices.label === null ? null : (places[choices.label] ?? fresh.label),
    excluded: rowsOn(table, lines),
  };
}

/** The rows that are on these lines, in order. */
export function rowsOn(table: FileTable, lines: Set<number>): Int32Array {
  const rows: number[] = [];
  for (let row = 0; row < table.lines.length && rows.length < lines.size; row++) {
    if (lines.has(table.lines[row])) rows.push(row);
  }
  return Int32Array.from(rows);
}

/** Where each column now is, unless it has gone or is of another kind. */
function placesIn(
  table: FileTable,
  columns: Outline["columns"],
  sameCells: boolean,
): (number | undefined)[] {
  const places = new Map(table.columns.map(({ name }, at) => [name, at]));
  const names = new Set(columns.map(({ name }) => name));
  const inPlace = sameCells && columns.length === table.columns.length;
  return columns.map(({ name, kind }, from) => {
    const isRenamed = inPlace && !names.has(table.columns[from].name);
    const to = places.get(name) ?? (isRenamed ? from : undefined);
    return to !== undefined && table.columns[to].kind === kind ? to : undefined;
  });
}

/** If its response has gone, the model explains the one that `fresh` does. */
function modelIn(
  table: FileTable,
  { columns, choices: { model } }: Outline,
  places: (number | undefined)[],
  fresh: Model,
): Model {
  const baselines = model.baselines.flatMap(([from, level]): Model["baselines"] => {
    const to = places[from];
    const now = to === undefined ? null : levelIn(table.columns[to], level, columns[from].baseline);
    return now === null ? [] : [[from, now]];
  });
  const moved = movedModel({ ...model, baselines }, places);
  if (moved) return moved;
  const rest = movedModel({ ...model, baselines, response: { form: "", columns: [] } }, places);
  const terms = withoutColumns(rest?.terms ?? [], fresh.response.columns);
  return { ...fresh, ...rest, response: fresh.response, terms };
}

/** A number stands for itself, and a category is found again by its text. */
function levelIn(column: Column, value: number | null, text: string | null): number | null {
  if (column.kind !== "text") return value;
  if (text === null) return null;
  const level = column.ends.findIndex((_, level) => levelText(column, level) === text);
  return level < 0 ? null : level;
}
