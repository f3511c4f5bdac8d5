/** The columns that a state has on show, and what a change of them does to its other settings. */
import { type Choice, type Sample, sampleOf } from "../../data/sample.ts";
import { MISSING_LEVEL, originOf, type Table, type TextColumn } from "../../data/table.ts";
import type { Settings } from "./settings.ts";
import type { WidgetState } from "./shared.ts";
import { isSame } from "./store.ts";

export const hasSameData = (a: WidgetState, b: WidgetState): boolean =>
  ["table", "x", "y", "weights", "group"].every((name) =>
    isSame(Reflect.get(a, name), Reflect.get(b, name)),
  );

/** Whether two tables differ, but only by edits. */
export const areEdits = (a?: Table, b?: Table): boolean =>
  !!a && !!b && a !== b && originOf(a) === originOf(b);

export const holdsDates = (table: Table | undefined, name: string): boolean =>
  !!table?.columns.some((column) => column.name === name && column.kind === "date");

/** Rows are named by the table's first column of text. */
export const rowNamesOf = (table?: Table): TextColumn | undefined =>
  table?.columns.find((column) => column.kind === "text");

/** A state's sample, or why it has none. */
type Chosen = { sample?: Sample; error?: Error };

export class ColumnChoice {
  private latest?: Chosen & { state: WidgetState };

  constructor(
    private readonly settings: Settings,
    private readonly takes: Pick<Choice, "most" | "takesText"> = {},
  ) {}

  /** The sample stays the same object for as long as the table and the choice of its columns do. */
  of(state: WidgetState): Chosen {
    if (this.latest && hasSameData(state, this.latest.state)) return this.latest;
    const { table } = state;
    try {
      this.latest = { state, sample: table && sampleOf(table, { ...state, ...this.takes }) };
    } catch (error) {
      this.latest = { state, error: error as Error };
    }
    return this.latest;
  }

  /** What becomes of each setting that follows the data. A first table disturbs none. */
  consequences(before: WidgetState, after: WidgetState): object {
    if (!before.table || hasSameData(before, after)) return {};
    const [was, now] = [before, after].map((state) => this.of(state).sample);
    const sameColumns = !!was && was.response === now?.response && isSame(was.names, now.names);
    const isEdit = sameColumns && areEdits(before.table, after.table);
    const change = { isEdit, sameColumns, state: before, sample: was };
    return Object.fromEntries(
      Object.entries(this.settings).flatMap(([name, { follow }]) =>
        follow ? [[name, follow(Reflect.get(after, name), change)]] : [],
      ),
    );
  }
}

const blanked = new WeakMap<Sample, Sample>();

/** The sample with nothing left of the rows that a fit leaves out: its x and y are NaN. */
export function completeRows(sample: Sample): Sample {
  const known = blanked.get(sample);
  if (known) return known;
  const { columns, y, weights, group } = sample;
  const leftOut = new Uint8Array(y.length);
  for (const values of [...columns, y]) {
    for (let row = 0; row < y.length; row++) if (Number.isNaN(values[row])) leftOut[row] = 1;
  }
  for (let row = 0; (weights || group) && row < y.length; row++) {
    if (!(weights?.values[row] ?? 1) || group?.values[row] === MISSING_LEVEL) leftOut[row] = 1;
  }
  const blank = (values: Float64Array): Float64Array =>
    values.map((value, row) => (leftOut[row] ? Number.NaN : value));
  const complete = leftOut.includes(1)
    ? { ...sample, columns: columns.map(blank), y: blank(y) }
    : sample;
  blanked.set(sample, complete);
  return complete;
}
