/** What edits do to a piece of work: its choices follow the table, and its file remembers them. */
import type { Column } from "../../data/table.ts";
import { carriedOver, outlineOf, rowsOn } from "../state/carry-over.ts";
import { suggested } from "../state/choices.ts";
import { ownTerms } from "../state/terms.ts";
import {
  type Choices,
  type Edit,
  type FileTable,
  isTyped,
  markAsEdit,
  type Outline,
  type Work,
} from "../state/work.ts";
import { blankColumn, EditRefused, filledCount } from "./columns.ts";
import { applied } from "./edits.ts";

const EDITED = "The table has been edited since it was read.";
const [ADDED, SPARSE, UNREPEATED] = ["added here", "mostly empty", "never repeats"];

/** Why a column that is being typed is not yet of use as a predictor, or "". */
function reasonToWait(column: Column): string {
  const filled = filledCount(column);
  if (2 * filled < column.values.length) return SPARSE;
  return column.kind === "text" && column.ends.length === filled ? UNREPEATED : "";
}

/** The last column of numbers, explained by the others that are `wanted`. */
function startingChoices(
  { columns }: FileTable,
  reasons: string[],
  wanted?: (column: number) => boolean,
): Choices {
  const response = columns.findLastIndex(({ kind }) => kind !== "text");
  return suggested({ response, label: null, reasons }, wanted);
}

export function emptyWork(): Work {
  const columns = ["x", "y"].map((name) => blankColumn(name, "number", 0));
  const table = { name: "Typed data", columns, lines: new Int32Array(), skipped: [], notes: [] };
  return { table, choices: startingChoices(table, ["", ""]) };
}

/** The outline with its columns under the names that the edits leave them. */
function renamed(outline: Outline, edits: Edit[]): Outline {
  const columns = outline.columns.map((column) => ({ ...column }));
  const choices = { ...outline.choices };
  for (const edit of edits) {
    if (edit.do !== "rename") continue;
    for (const column of columns) if (column.name === edit.column) column.name = edit.name;
    if (choices.plotted === edit.column) choices.plotted = edit.name;
    if (choices.viewpoint?.by === edit.column) {
      choices.viewpoint = { ...choices.viewpoint, by: edit.name };
    }
  }
  return { columns, choices };
}

/** In a typed table a column joins the model once it is of use. A file's model is the user's. */
function choicesFor(table: FileTable, before: Work, edits: Edit[]): Choices {
  const outline = renamed(outlineOf(before), edits);
  const places = new Map(outline.columns.map(({ name }, at) => [name, at]));
  const own = ownTerms(before.choices.model.terms);
  const typed = isTyped(table);
  const reasons = table.columns.map((column) => {
    const from = places.get(column.name);
    if (from === undefined) return typed ? reasonToWait(column) : ADDED;
    const { reason } = before.choices.settings[from];
    const isSettled = !reason && outline.columns[from].kind === column.kind;
    return typed && !isSettled ? reasonToWait(column) : reason;
  });
  const wanted = (at: number): boolean =>
    typed || own.has(places.get(table.columns[at].name) ?? -1);
  const fresh = startingChoices(table, reasons, wanted);
  // While the columns are still being laid out, the last of them is the response.
  if (!before.table.lines.length && table.columns.length > places.size) return fresh;
  const choices = carriedOver(outline, table, fresh, true);
  const settings = choices.settings.map((setting, at) => ({ ...setting, reason: reasons[at] }));
  return { ...choices, settings };
}

function withTable(work: Work, changed: FileTable, made: Edit[]): Work {
  const isNoted = isTyped(changed) || changed.notes.includes(EDITED);
  const table = { ...changed, notes: isNoted ? changed.notes : [...changed.notes, EDITED] };
  markAsEdit(table, work.table);
  return { ...work, table, choices: choicesFor(table, work, made) };
}

/** Makes all of the edits, or throws `EditRefused`. */
export function edited(work: Work, edits: Edit[]): Work {
  const source = work.source && { ...work.source, edits: [...(work.source.edits ?? []), ...edits] };
  return { ...withTable(work, edits.reduce(applied, work.table), edits), source };
}

/** A pasted column as the cells whose lines the table has, and then the others. */
function partsOf(edit: Edit, table: FileTable): Edit[] {
  if (edit.do !== "write" || edit.lines.length < 2) return [edit];
  const present = new Set(rowsOn(table, new Set(edit.lines)).map((row) => table.lines[row]));
  return [true, false].map((isPresent) => ({
    ...edit,
    lines: edit.lines.filter((line) => present.has(line) === isPresent),
    texts: edit.texts.filter((_, i) => present.has(edit.lines[i]) === isPresent),
  }));
}

/** Work that has just been read, with the edits made to an earlier reading, and why any were not. */
export function replayed(work: Work, edits: Edit[]): [Work, refusals: string[]] {
  const [made, refusals]: [Edit[], string[]] = [[], []];
  let { table } = work;
  for (const edit of edits) {
    try {
      for (const part of partsOf(edit, table)) {
        table = applied(table, part);
        made.push(part);
      }
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      refusals.push(error.message);
    }
  }
  return [made.length ? withTable(work, table, made) : work, refusals];
}
