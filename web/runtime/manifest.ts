/** The contract between the build and the code that fetches its files. */
import type { LockInfo } from "./boot/interpreter.ts";

/** A gzipped file. */
export interface Download {
  file: string;
  /** Its size, still gzipped: the measure of progress. */
  bytes: number;
}

export interface RuntimeManifest {
  info: LockInfo;
  glue: string;
  wasm: Download;
  /** The part of the standard library that the core needs. */
  library: Download;
  /** The part of NumPy that the core needs, and Fitscope. */
  packages: Download[];
  /** Further archives for the views in a subpackage, by the subpackage's name. */
  extras: Record<string, Download[]>;
}

export interface SmallManifest {
  wasm: Download;
  /** The text of each Python file, by its path. */
  sources: Record<string, string>;
}

export interface SiteManifest {
  worker: string;
  smallWorker: string;
  /** Example name → its data. */
  examples: Record<string, string>;
  /** "view/example" → its stored results. */
  previews: Record<string, string>;
  /** The Python for "Show the Python", and the helpers that it calls. */
  sources: { listings: string; machinery: string };
  /** Exercise name → its statement, stub and visible cases, in the order of the menu. */
  exercises: Record<string, string>;
}
