/** What is stored of a file and of how it was read. Only this browser ever holds it. */
import * as v from "valibot";

const texts = v.array(v.string());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const counts = v.array(count);
const pairs = <Value extends v.GenericSchema>(value: Value) =>
  v.array(v.tuple([v.string(), value]));

export const readOptions = v.partial(
  v.object({
    separator: v.string(),
    encoding: v.string(),
    sheet: v.string(),
    table: count,
    header: v.union([v.boolean(), count]),
    rows: v.tuple([v.nullable(count), v.nullable(count)]),
    keep: counts,
    drop: counts,
    hidden: v.boolean(),
    types: pairs(v.string()),
    missing: pairs(v.array(v.union([v.string(), v.number()]))),
    years: pairs(count),
    minus: pairs(v.string()),
  }),
);

const [column, line] = [v.string(), v.pipe(v.number(), v.integer())];

export const edits = v.optional(
  v.array(
    v.variant("do", [
      v.object({ do: v.literal("write"), column, lines: v.array(line), texts }),
      v.object({ do: v.literal("add rows"), lines: v.array(line), above: v.optional(line) }),
      v.object({ do: v.literal("remove row"), line }),
      v.object({ do: v.literal("add column"), column }),
      v.object({ do: v.literal("remove column"), column }),
      v.object({ do: v.literal("rename"), column, name: v.string() }),
      v.object({
        do: v.literal("retype"),
        column,
        kind: v.picklist(["number", "date", "time", "text"]),
      }),
    ]),
  ),
);

export const found = v.partial(
  v.object({
    separator: v.nullable(v.string()),
    encoding: v.nullable(v.string()),
    encoding_is_guess: v.boolean(),
    in_encodings: pairs(v.string()),
    header: v.boolean(),
    header_line: v.nullable(count),
    rows: counts,
    sheet: v.nullable(v.string()),
    sheets: texts,
    table: count,
    tables: v.array(v.object({ first: count, last: count, text: v.string() })),
    hides: v.boolean(),
    line_count: count,
    readings: pairs(v.string()),
    columns: v.array(
      v.object({
        name: v.string(),
        reading: v.string(),
        samples: texts,
        detail: v.string(),
        missing: count,
        missing_codes: v.optional(texts),
      }),
    ),
  }),
);
