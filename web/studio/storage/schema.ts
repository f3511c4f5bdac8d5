/**
 * What saved work holds, and the checks that it must pass before it is believed.
 * Links and files in this form exist for good: add an optional field, or a migration.
 */

import * as v from "valibot";
import { damaged, Format, Unreadable } from "../../data/format.ts";
import { limitPassed } from "../../data/limits.ts";
import type { Column } from "../../data/table.ts";
import { ERRORS, METHODS, type Model } from "../state/model.ts";
import { MOST_PINS } from "../state/pins.ts";
import type { Choices, Work } from "../state/work.ts";
import { edits, found, readOptions } from "./source-schema.ts";
import { fromVersion1 } from "./version-1.ts";

const texts = v.array(v.string());
const integers = v.instance(Int32Array);
const finite = v.pipe(v.number(), v.finite());
const place = v.pipe(v.number(), v.integer(), v.minValue(0));

export const columnSchema = v.variant("kind", [
  v.object({
    name: v.pipe(v.string(), v.nonEmpty()),
    kind: v.picklist(["number", "date", "time"]),
    values: v.instance(Float64Array),
  }),
  v.object({
    name: v.pipe(v.string(), v.nonEmpty()),
    kind: v.literal("text"),
    values: integers,
    text: v.instance(Uint8Array),
    ends: integers,
  }),
]);

const table = v.object({
  name: v.string(),
  columns: v.array(columnSchema),
  lines: integers,
  skipped: v.pipe(
    v.array(v.object({ reason: v.string(), text: v.string(), lines: integers })),
    v.maxLength(100),
  ),
  notes: texts,
  changes: v.optional(texts),
});

const share = v.pipe(finite, v.gtValue(0), v.ltValue(1));

/** Whether each `$k` in a form has a column to stand for. */
const isFilledBy = (form: string, count: number): boolean =>
  Array.from(form.matchAll(/\$(\d+)/g), ([, k]) => Number(k)).every((k) => k >= 1 && k <= count);

const variable = v.pipe(
  v.object({ form: v.string(), columns: v.pipe(v.array(place), v.nonEmpty()) }),
  v.check(({ form, columns }) => isFilledBy(form, columns.length)),
);

const modelSchema = v.object({
  response: variable,
  terms: v.array(v.pipe(v.array(variable), v.nonEmpty())),
  intercept: v.boolean(),
  weights: v.nullable(variable),
  baselines: v.array(v.tuple([place, finite])),
  method: v.object({
    name: v.nullable(v.picklist(METHODS)),
    penalty: v.union([v.picklist(["min", "1se"]), v.pipe(finite, v.minValue(0))]),
    mix: share,
    quantile: share,
    errors: v.picklist(ERRORS),
  }),
});

const setting = v.object({
  form: v.pipe(
    v.string(),
    v.check((form) => isFilledBy(form, 1)),
  ),
  typed: v.nullable(finite),
  reason: v.string(),
});

const pin = v.object({
  ...modelSchema.entries,
  method: v.object({ ...modelSchema.entries.method.entries, name: v.picklist(METHODS) }),
});

const holdout = v.variant("kind", [
  v.object({ kind: v.literal("random"), parts: v.picklist([2, 4]), seed: place }),
  v.object({ kind: v.literal("column"), column: place, text: v.string() }),
]);

const choices = v.object({
  model: modelSchema,
  label: v.nullable(place),
  settings: v.array(setting),
  excluded: integers,
  caseWeight: v.optional(v.string()),
  readings: v.optional(v.string()),
  replicates: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  plotted: v.nullable(v.string()),
  viewpoint: v.optional(
    v.partial(v.object({ by: v.string(), added: v.boolean(), plainAxes: v.boolean() })),
  ),
  pins: v.optional(v.pipe(v.array(pin), v.maxLength(MOST_PINS))),
  holdout: v.optional(holdout),
});

const outline = v.object({
  columns: v.array(
    v.object({
      name: v.string(),
      kind: v.string(),
      levels: v.array(v.tuple([finite, v.string()])),
    }),
  ),
  choices,
});

const source = v.object({
  file: v.blob(),
  name: v.string(),
  options: readOptions,
  found,
  edits,
  others: v.optional(
    v.array(
      v.object({ sheet: v.string(), table: place, options: readOptions, model: outline, edits }),
    ),
  ),
  credit: v.optional(v.string()),
});

export const SAVED_WORK = new Format(v.object({ table, choices, source: v.optional(source) }), [
  fromVersion1,
]);

function isSound(column: Column): boolean {
  if (column.kind !== "text") {
    return !column.values.includes(Infinity) && !column.values.includes(-Infinity);
  }
  const { values, ends, text } = column;
  return (
    values.every((level) => level >= -1 && level < ends.length) &&
    ends.every((end, i) => end >= (ends[i - 1] ?? 0) && end <= text.length)
  );
}

/** Whether a model refers only to columns that a table of this `width` has. */
function isWithin({ response, terms, weights, baselines }: Model, width: number): boolean {
  const variables = [response, ...terms.flat(), ...(weights ? [weights] : [])];
  return (
    variables.every(({ columns }) => columns.every((at) => at < width)) &&
    baselines.every(([at]) => at < width)
  );
}

const suit = ({ model, label, settings, pins = [], holdout }: Choices, width: number): boolean =>
  [model, ...pins].every((each) => isWithin(each, width)) &&
  (holdout?.kind !== "column" || holdout.column < width) &&
  (label ?? 0) < width &&
  settings.length === width;

function holdsTogether({ table: { columns, lines }, choices }: Work): boolean {
  const { excluded } = choices;
  return (
    columns.every((column) => column.values.length === lines.length && isSound(column)) &&
    new Set(columns.map(({ name }) => name)).size === columns.length &&
    suit(choices, columns.length) &&
    excluded.every((row, i) => row > (excluded[i - 1] ?? -1) && row < lines.length)
  );
}

export function openWork(version: unknown, stored: unknown): Work {
  const work = SAVED_WORK.open(version, stored);
  if (limitPassed(work.table.lines.length, work.table.columns.length)) {
    const message = "holds a table that is past the limits on rows, columns or cells.";
    throw new Unreadable("too-large", message);
  }
  if (!holdsTogether(work)) throw damaged();
  return work;
}
