/**
 * A piece of work: a table as it was read, and what the user has chosen to do with it. Nothing here
 * is changed once made. Columns go by position, so that a name is only ever text.
 */
import type { Found, ReadOptions } from "../../data/replies/studio/read.ts";
import { type Column, levelText, type Table } from "../../data/table.ts";
import { dateText } from "../../plot/scales.ts";
import type { FullModel, Model } from "./model.ts";

/** A table, with where in its file it came from. */
export interface FileTable extends Table {
  name: string;
  /** Each row's line in the file. A row that was added here has a negative number of its own. */
  lines: Int32Array;
  /** Lines that are no part of the data. Version 1 of saved work requires their `text`. */
  skipped: { reason: string; text: string; lines: Int32Array }[];
  notes: string[];
}

/** What is kept about a column, outside the model. */
export interface Setting {
  /** The form in which a tick brings it into the model. */
  form: string;
  /** The value to predict at, which is among its own. */
  typed: number | null;
  /** Why it was not used to begin with, or "". */
  reason: string;
}

/** How the picture of the model is drawn. Whatever is absent is as usual. */
export interface Viewpoint {
  /** The predictor that has a line for each of its values, or "" for none. */
  by?: string;
  added?: boolean;
  plainAxes?: boolean;
}

export interface Choices {
  model: Model;
  /** The column that names the points. */
  label: number | null;
  settings: Setting[];
  /** Rows, from 0 and in order. */
  excluded: Int32Array;
  /** As typed: the weight of the case to predict, and the values of y to find x for. */
  caseWeight?: string;
  readings?: string;
  /** How many measurements each reading is the mean of. */
  replicates?: number;
  /** The predictor that is drawn. */
  plotted: string | null;
  viewpoint?: Viewpoint;
  /** Models to compare with. */
  pins?: FullModel[];
  /** The rows on which they are tested. Without it, all are, by cross-validation. */
  holdout?: Holdout;
}

/** One row in so many at random, or the rows in which a column reads `text`. */
export type Holdout =
  | { kind: "random"; parts: number; seed: number }
  | { kind: "column"; column: number; text: string };

/** Choices without their table. They exclude lines, and a category is given by its text. */
export interface Outline {
  /** `levels` has the code and the text of each category that the choices name. */
  columns: { name: string; kind: string; levels: [number, string][] }[];
  choices: Choices;
}

/** A change to a table. It names lines and columns, so that it can be made to another reading. */
export type Edit =
  | { do: "write"; column: string; lines: number[]; texts: string[] }
  | { do: "add rows"; lines: number[]; above?: number }
  | { do: "remove row"; line: number }
  | { do: "add column"; column: string }
  | { do: "remove column"; column: string }
  | { do: "rename"; column: string; name: string }
  | { do: "retype"; column: string; kind: Column["kind"] };

/** A sheet or a table of a file, as it was when the user turned to another. */
export interface Part {
  sheet: string;
  table: number;
  options: ReadOptions;
  model: Outline;
  edits?: Edit[];
}

/** The file itself. It stays in this browser: its other sheets must not travel in a link. */
export interface Source {
  file: Blob;
  name: string;
  /** What the user has said about reading it. Whatever is absent is worked out from it. */
  options: ReadOptions;
  found: Found;
  /** What has been done to its table since, in order. */
  edits?: Edit[];
  others?: Part[];
  /** Whose data an example is. */
  credit?: string;
}

export interface Work {
  table: FileTable;
  choices: Choices;
  source?: Source;
}

/** No row of it came from a file. */
export const isTyped = ({ lines }: FileTable): boolean => lines.every((line) => line < 0);

const lineages = new WeakMap<FileTable, object>();

/** What a table shares with its edits, and with no other reading or work. */
export function lineageOf(table: FileTable): object {
  const lineage = lineages.get(table) ?? {};
  lineages.set(table, lineage);
  return lineage;
}

export function markAsEdit(table: FileTable, of: FileTable): void {
  lineages.set(table, lineageOf(of));
}

/** They differ at most in cells and rows, so the results of one may stay on show for the other. */
export const areAlike = (a?: FileTable, b?: FileTable): boolean =>
  a === b ||
  (!!a &&
    !!b &&
    lineageOf(a) === lineageOf(b) &&
    a.columns.length === b.columns.length &&
    a.columns.every(
      ({ name, kind }, at) => name === b.columns[at].name && kind === b.columns[at].kind,
    ));

/** A value in its column's own terms, and "" if it is missing. */
export function valueText(column: Column, value: number): string {
  if (column.kind === "text") return levelText(column, value);
  if (Number.isNaN(value)) return "";
  if (column.kind === "date") return dateText(value);
  if (column.kind === "time") {
    const seconds = Math.round(value * 3600);
    const parts = [seconds / 3600, (seconds / 60) % 60, ...(seconds % 60 ? [seconds % 60] : [])];
    return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }
  return String(Number.isInteger(value) ? value : +value.toPrecision(10)).replace("-", "−");
}

/** A result that is being replaced may still ask about a row that has gone. */
export const cellText = (column: Column, row: number): string =>
  row < column.values.length ? valueText(column, column.values[row]) : "";

export const labelOf = ({ table, choices }: Work): Column | undefined =>
  choices.label === null ? undefined : table.columns[choices.label];

/** The column that is explained, or the first of those that the response is made of. */
export const responseOf = ({ table, choices }: Work): Column =>
  table.columns[choices.model.response.columns[0]];
