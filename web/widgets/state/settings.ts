/** A figure's state is declared as named settings, each of which knows the values that it takes. */
import type { Sample } from "../../data/sample.ts";

export interface Setting<Value> {
  /** What it takes, to finish "… but must be". */
  wanted: string;
  /** The value that a page means by this text, number or list, or undefined if it is no good. */
  read(given: unknown): Value | undefined;
  /** It concerns this reader's screen alone, so no snippet carries it. */
  local?: boolean;
  /** The figure is right without it, so a bad value is remarked on, and fails nothing. */
  minor?: boolean;
  /** A change to it is a step for Undo. */
  undoable?: boolean;
  /** It suits only the data on show, so choosing an example clears it. */
  perExample?: boolean;
  /** That goes for the Example menu alone: a page that calls `showExample` keeps it. */
  keptByPage?: boolean;
  /** What it becomes when the table or the choice of columns changes. By default it stays. */
  follow?(value: Value | undefined, change: DataChange): Value | undefined;
}

export interface DataChange {
  /** The table has been edited, not replaced, and the same columns are on show. */
  isEdit: boolean;
  /** The columns on show have the names that they had. */
  sameColumns: boolean;
  /** The state before the change, and the columns that it showed. */
  state: Readonly<Record<string, unknown>>;
  sample?: Sample;
}

export type Settings = Record<string, Setting<unknown>>;

/** The plain data that these settings describe. Whatever is left out has its default. */
export type StateOf<Declared> = {
  readonly [Name in keyof Declared]?: Declared[Name] extends Setting<infer Value> ? Value : never;
};

const wordOf = (given: unknown): string => String(given).trim().toLowerCase();

export const wordsIn = (given: unknown): string[] => wordOf(given ?? "").match(/[^\s,]+/g) ?? [];

/** Present or "true" is on, and "false" is off. */
export const flag: Setting<boolean> = {
  wanted: "one of true, false",
  read(given) {
    if (given === "" || wordOf(given) === "true") return true;
    return wordOf(given) === "false" ? false : undefined;
  },
};

export const text: Setting<string> = {
  wanted: "text",
  read: (given) => (typeof given === "object" ? undefined : String(given) || undefined),
};

export const oneOf = <Word extends string>(words: readonly Word[]): Setting<Word> => ({
  wanted: `one of ${words.join(", ")}`,
  read: (given) => words.find((word) => word === wordOf(given)),
});

/** Any number of these words, with spaces or commas between. */
export const someOf = (words: readonly string[]): Setting<string> => ({
  wanted: `one or more of ${words.join(", ")}`,
  read(given) {
    const chosen = wordsIn(given);
    return chosen.every((word) => words.includes(word)) ? chosen.join(" ") : undefined;
  },
});

export function numberIn({ min = 0, max = Number.MAX_VALUE, whole = false } = {}): Setting<number> {
  const range = max < Number.MAX_VALUE ? `from ${min} to ${max}` : `of at least ${min}`;
  return {
    wanted: `a ${whole ? "whole " : ""}number ${range}`,
    read(given) {
      const number = Number(wordOf(given) || Number.NaN);
      const fits = number >= min && number <= max && (!whole || Number.isInteger(number));
      return fits ? number : undefined;
    },
  };
}

export const wholeNumber = numberIn({ whole: true });

/** A list of finite numbers that `fits`, given as an array or with commas between. */
export const numbers = (
  wanted = "a list of numbers",
  fits = (list: number[]): boolean => list.length > 0,
): Setting<number[]> => ({
  wanted,
  read(given) {
    const list = wordsIn(given).map(Number);
    return list.every(Number.isFinite) && fits(list) ? list : undefined;
  },
});

export const local = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...setting,
  local: true,
});

export const minor = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...setting,
  minor: true,
});

export const undoable = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...setting,
  undoable: true,
});

export const perExample = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...setting,
  perExample: true,
});

export const perMenuChoice = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...perExample(setting),
  keptByPage: true,
});

/** It refers to the columns on show, so other columns clear it. */
export const perColumns = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...perExample(setting),
  follow: (value, { sameColumns }) => (sameColumns ? value : undefined),
});
