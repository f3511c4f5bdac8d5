/** Taking the user's model from one reading of a file to another. */
import { type Column, levelText } from "../../data/table.ts";
import { type Model, movedModel, variableOf } from "./model.ts";
import { ownTerms, withoutColumns, withTerms } from "./terms.ts";
import type { Choices, FileTable, Holdout, Outline, Work } from "./work.ts";

export function outlineOf({ table, choices }: Work): Outline {
  const baselines = [choices.model, ...(choices.pins ?? [])].map((each) => new Map(each.baselines));
  const columns = table.columns.map((column, at) => {
    const named = [choices.settings[at].typed, ...baselines.map((each) => each.get(at))];
    const levels = named.flatMap((level): [number, string][] =>
      column.kind === "text" && level != null ? [[level, levelText(column, level)]] : [],
    );
    return { name: column.name, kind: column.kind, levels };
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
    const typed = levelIn(table.columns[to], setting.typed, columns[from]);
    settings[to] = { ...setting, typed };
    known.add(to);
  }
  const model = movedOrReplaced(
    recoded(choices.model, table, columns, places),
    places,
    fresh.model,
  );
  const pins = choices.pins?.flatMap(
    (pin) => movedModel(recoded(pin, table, columns, places), places) ?? [],
  );
  const usable = fresh.settings.flatMap(({ reason }, at) => (reason ? [] : [[variableOf(at)]]));
  const newcomers = withoutColumns(usable, [...known, ...model.response.columns]);
  const lines = new Set(sameCells ? choices.excluded : []);
  return {
    ...choices,
    ...(pins && { pins }),
    ...(choices.holdout && { holdout: movedHoldout(choices.holdout, places) }),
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

/** The model with its baselines under the codes that they now have. */
function recoded<Recoded extends Model>(
  model: Recoded,
  table: FileTable,
  columns: Outline["columns"],
  places: (number | undefined)[],
): Recoded {
  const baselines = model.baselines.flatMap(([from, level]): Model["baselines"] => {
    const to = places[from];
    const now = to === undefined ? null : levelIn(table.columns[to], level, columns[from]);
    return now === null ? [] : [[from, now]];
  });
  return { ...model, baselines };
}

/** If its response has gone, the model explains the one that `fresh` does. */
function movedOrReplaced(model: Model, places: (number | undefined)[], fresh: Model): Model {
  const moved = movedModel(model, places);
  if (moved) return moved;
  const rest = movedModel({ ...model, response: { form: "", columns: [] } }, places);
  const terms = withoutColumns(rest?.terms ?? [], fresh.response.columns);
  return { ...fresh, ...rest, response: fresh.response, terms };
}

function movedHoldout(holdout: Holdout, places: (number | undefined)[]): Holdout | undefined {
  if (holdout.kind !== "column") return holdout;
  const column = places[holdout.column];
  return column === undefined ? undefined : { ...holdout, column };
}

/** A number stands for itself, and a category is found again by its text. */
function levelIn(column: Column, value: number | null, was: Outline["columns"][0]): number | null {
  if (column.kind !== "text") return value;
  const text = was.levels.find(([level]) => level === value)?.[1];
  if (text === undefined) return null;
  const level = column.ends.findIndex((_, level) => levelText(column, level) === text);
  return level < 0 ? null : level;
}
