/** The Python that the build has cut out for "Show the Python". */

export type Token = [text: string, kind: string];

/** One function or class. */
export interface Excerpt {
  name: string;
  file: string;
  docstring: string;
  /** All of it but the docstring, highlighted. */
  code: Token[];
  /** The keys of the project's functions and classes that it names. */
  helpers: string[];
}

/** A few functions in reading order, and the text that leads up to them. */
export interface Listing {
  title: string;
  derivation: string;
  functions: string[];
  folded: boolean;
}

export interface Sources {
  listings: Record<string, Listing>;
  excerpts: Record<string, Excerpt>;
}
