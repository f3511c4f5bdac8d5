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
  /** Each row's line in the file. */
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
  columns: { name: string; kind: string; baseline: string | null; typed: string | null }[];
  choices: Choices;
}

/** A sheet or a table of a file, as it was when the user turned to another. */
export interface Part {
  sheet: string;
  table: number;
  options: ReadOptions;
  model: Outline;
}

/** The file itself. It stays in this browser: its other sheets must not travel in a link. */
export interface Source {
  file: Blob;
  name: string;
  /** What the user has said about reading it. Whatever is absent is worked out from it. */
  options: ReadOptions;
  found: Found;
  others?: Part[];
  /** Whose data an example is. */
  credit?: string;
}

export interface Work {
  table: FileTable;
  choices: Choices;
  source?: Source;
}

/** A value in its column's own terms, and "" if it is missing. */
export function valueText(column: Column, value: number): string {
  if (column.kind === "text") return levelText(column, value);
  if (Number.isNaN(value)) return "";
  if (column.kind === "date") return dateText(value + 1e-8);
  if (column.kind === "time") {
    const seconds = Math.round(value * 3600);
    const parts = [seconds / 3600, (seconds / 60) % 60, ...(seconds % 60 ? [seconds % 60] : [])];
    return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }
  return String(Number.isInteger(value) ? value : +value.toPrecision(10)).replace("-", "−");
}

export const cellText = (column: Column, row: number): string =>
  valueText(column, column.values[row]);

export const labelOf = ({ table, choices }: Work): Column | undefined =>
  choices.label === null ? undefined : table.columns[choices.label];

/** The column that is explained, or the first of those that the response is made of. */
export const responseOf = ({ table, choices }: Work): Column =>
  table.columns[choices.model.response.columns[0]];
