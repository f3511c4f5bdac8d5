/** What the controls for reading a file are given. */
import type { ReadOptions, Skipped } from "../../data/replies/studio/read.ts";
import type { Place } from "../import/parts.ts";
import type { Source } from "../state/work.ts";

/** Null hands an option back to the reader. Lines and columns are added to those already named. */
export type OptionsChange = { [Name in keyof ReadOptions]?: ReadOptions[Name] | null };

/** Ways to read the file that is on show again. */
export interface Reader {
  /** What a reading under way was asked for, so that a control does not spring back meanwhile. */
  readonly pending: OptionsChange;
  amend(change: OptionsChange): void;
  reread(options: ReadOptions): void;
  turnTo(place: Place): void;
}

/** A file, and the lines of it that are no rows. */
export interface Reading {
  source: Source;
  skipped: Skipped[];
}

/** A sheet has rows, where text has lines. */
export const isWorkbook = ({ found }: Source): boolean => !!found.sheets?.length;
