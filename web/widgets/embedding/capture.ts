/** What a snippet takes of a figure: its state, with only the data on show, and its replies. */
import { type Preview, type Sample, sampleOf } from "../../data/sample.ts";
import { type Column, levelText, spelledOut, type Table, textColumn } from "../../data/table.ts";
import { completeRows, holdsDates, rowNamesOf } from "../state/columns.ts";
import { isAlphabetical } from "../state/row-order.ts";
import { wordsIn } from "../state/settings.ts";
import { AUTHORS_PANELS, type WidgetState } from "../state/shared.ts";
import { attributeName, type Store } from "../state/store.ts";
import { toSnapshot } from "./snapshot.ts";

/** A snippet is for a figure's worth of data. More belongs in a file, named by `src`. */
const MOST_CELLS = 60_000;
const MOST_LENGTH = 600_000;
export const TOO_LARGE =
  "This is too much data for a snippet. Put it in a file on your site, and name that with the src attribute.";

type Heights = [wide: number, narrow: number];

/** What the Embed panel needs of a figure. */
export interface Embeddable {
  tag: string;
  /** The names of its element's attributes. */
  attributes: string[];
  kind: { heights: Heights; namesRows?: boolean };
  root: ParentNode;
  store: Store<WidgetState>;
  answers: { readonly sample?: Sample; readonly previews?: Preview[] };
  sentence(): string;
  settings(): Partial<WidgetState>;
  builtInPreviews(example: string): Promise<Preview[]>;
  requestUpdate(): void;
}

export interface Captured {
  tag: string;
  attributes: [name: string, value: string][];
  /** The rest of the state, and the previews, unless a built-in example covers them. */
  snapshot?: string;
  /** A cell's Python. */
  code?: string;
  /** How much data that publishes, and the column that the rows' names are from. */
  holds?: { rows: number; columns: number; names?: string };
  sentence: string;
  heights: Heights;
}

/**
 * The columns on show and no others, with nothing left of the rows that the fit leaves out.
 * Each field is named, since a page's table may carry more than it means to publish.
 */
export function onlyWhatIsShown(table: Table, sample: Sample, withNames: boolean): Table {
  const { names, columns, response, y, weights, group, truth, gaps } = completeRows(sample);
  const shown = [...names, response].map(
    (name, j): Column => ({
      name,
      kind: holdsDates(table, name) ? "date" : "number",
      values: columns[j] ?? y,
    }),
  );
  const isLeftOut = (row: number): boolean => Number.isNaN(y[row]);
  if (weights) {
    const values = weights.values.map((weight, row) => (isLeftOut(row) ? Number.NaN : weight));
    shown.push({ name: weights.name, kind: "number", values });
  }
  const words = group ?? (withNames ? rowNamesOf(table) : undefined);
  if (words) {
    const cells = Array.from(words.values, (level, row) =>
      isLeftOut(row) ? "" : levelText(words, level),
    );
    shown.push(textColumn(words.name, cells));
  }
  const alphabetical = isAlphabetical(table) || undefined;
  return {
    columns: shown,
    truth,
    gaps,
    alphabetical,
    credit: table.credit,
    titles: table.titles,
    example: table.example,
  };
}

/** Whatever has an attribute is written as one, where an author can change it. */
function splitSettings(figure: Embeddable) {
  // The snapshot's table has just the chosen columns, in order, so `x` and `y` are not needed.
  const { table: _table, x: _x, y: _y, open, ...settings } = figure.settings();
  const panels = wordsIn(open).filter((name) => !AUTHORS_PANELS.includes(name));
  const entries = Object.entries({ ...settings, ...(panels.length && { open: panels.join(" ") }) });
  const hasAttribute = ([name]: [string, unknown]): boolean =>
    figure.attributes.includes(attributeName(name));
  return {
    written: entries
      .filter(hasAttribute)
      .map(([name, value]): [string, string] => [attributeName(name), String(value)]),
    stored: entries.filter((entry) => !hasAttribute(entry)),
  };
}

/** Whether the build has stored all of these replies for the example. Their keys name the columns. */
async function areBuiltIn(figure: Embeddable, example: string, previews: Preview[]) {
  const builtIn = await figure.builtInPreviews(example).catch(() => []);
  return previews.every((preview) => builtIn.some(({ key }) => key === preview.key));
}

/** Undefined if the data is too large for a snippet. */
export async function capture(
  figure: Embeddable,
  sample: Sample,
  previews: Preview[],
): Promise<Captured | undefined> {
  const { tag, kind } = figure;
  const { table, x, y, snippetNamesRows = true } = figure.store.value;
  if (!table) return undefined;
  const { written, stored } = splitSettings(figure);
  // The sentence may name a row.
  const withholdsNames = !snippetNamesRows && rowNamesOf(table);
  const sentence = withholdsNames ? "" : figure.sentence();
  const captured = { tag, attributes: written, sentence, heights: kind.heights };

  const { example } = table;
  if (example && !x && !y && !stored.length && (await areBuiltIn(figure, example, previews))) {
    return { ...captured, attributes: [["example", example], ...written] };
  }
  const columns = [...sample.names, sample.y, sample.weights, sample.group].filter(Boolean).length;
  if ((table.described?.rows ?? sample.y.length) * columns > MOST_CELLS) return undefined;
  const whole = await spelledOut(table);
  const values = table.described ? sampleOf(whole, {}) : sample;
  const shown = onlyWhatIsShown(whole, values, !!kind.namesRows && snippetNamesRows);
  const arrangement = Object.fromEntries(stored);
  const snapshot = await toSnapshot({ table: shown, arrangement, previews });
  if (!snapshot || snapshot.length > MOST_LENGTH) return undefined;
  const rows = completeRows(values).y.filter((value) => !Number.isNaN(value)).length;
  const names = sample.group ? undefined : rowNamesOf(shown)?.name;
  return { ...captured, snapshot, holds: { rows, columns, names } };
}
