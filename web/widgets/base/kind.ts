/** What tells one kind of element from another, before its figure has loaded. */
import type { Settings } from "../state/settings.ts";

export type Status = "preview" | "loading" | "live" | "failed";

export interface FrameKind {
  /** What its state may hold. */
  settings: Settings;
  /** Its height in pixels, wide and narrow. That is held from the start, so nothing shifts. */
  heights: [wide: number, narrow: number];
}

export interface Kind extends FrameKind {
  /** The module in fitscope.views that computes it. */
  view: string;
  defaultExample: string;
  /** How many predictors it can show. */
  most?: number;
  /** Columns of text may be among them, as indicators. */
  takesText?: boolean;
  /** It names rows by the table's first column of text, which is therefore in use. */
  namesRows?: boolean;
  /** Its preview answers its main gesture, so Python can wait until something else needs it. */
  previewSuffices?: boolean;
  /** If given, its view also runs on the small interpreter, but for these options. */
  beyondSmall?: string[];
  /** Its view takes a `progress` callback. */
  reportsProgress?: boolean;
}
