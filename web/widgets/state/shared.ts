/** The settings that every element has, and those that every widget with a table has too. */
import type { Table } from "../../data/table.ts";
import {
  flag,
  local,
  minor,
  oneOf,
  perExample,
  type Setting,
  type StateOf,
  someOf,
  text,
  undoable,
  wholeNumber,
} from "./settings.ts";

export interface Parts {
  /** The names that `hide` accepts, besides the panels' and those that every figure has. */
  controls: readonly string[];
  /** The names that `open` accepts, besides those that every figure has. */
  panels?: string[];
}

/** Panels about the figure's file and its snippet. They cannot be hidden, and no snippet opens them. */
export const AUTHORS_PANELS = ["file", "embed"];

export const frameSettings = ({ controls, panels = [] }: Parts) => ({
  hide: someOf([...controls, ...panels, "sentence", "source"]),
  /** The panels that are open below the figure, from the top down. */
  open: minor(someOf([...panels, "source"])),
  /** The parts of "Show the Python" that the reader has opened or closed. */
  source: text,
});

const table: Setting<Table> = {
  wanted: "a table, whose columns have names and one length",
  read(given) {
    const { columns, described } = given as Table;
    const isColumn = (column?: Table["columns"][0]): boolean =>
      typeof column?.name === "string" &&
      ArrayBuffer.isView(column.values) &&
      (!!described || column.values.length === columns[0].values.length);
    return Array.isArray(columns) && columns.every(isColumn) ? (given as Table) : undefined;
  },
};

const columnNames: Setting<string | string[]> = {
  wanted: "the names of columns",
  read: (given) => (Array.isArray(given) ? given.map(String) : text.read(given)),
};

/** The name of a column, such as the response or the weights. */
export const columnName = undoable(perExample(text));

/** What an author has chosen in the Embed panel. */
export const snippetSettings = {
  snippetForm: local(oneOf(["element", "iframe"])),
  snippetTheme: local(oneOf(["light", "dark"])),
  snippetFolder: local(text),
  snippetResizes: local(flag),
};

export const widgetSettings = ({ controls, panels = [] }: Parts) => ({
  ...frameSettings({ controls: ["examples", "undo", ...controls], panels }),
  open: minor(someOf([...panels, "source", ...AUTHORS_PANELS])),
  table: undoable(table),
  x: undoable(perExample(columnNames)),
  y: columnName,
  selected: minor(perExample(wholeNumber)),
  readonly: flag,
  ...snippetSettings,
  snippetNamesRows: local(flag),
});

export type FrameState = StateOf<ReturnType<typeof frameSettings>>;
export type WidgetState = StateOf<ReturnType<typeof widgetSettings>>;
