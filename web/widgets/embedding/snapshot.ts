/**
 * A widget's table, arrangement and previews as one word of text: the format's version, a dot, and gzipped JSON
 * in base64url. What is read here comes from someone's page, and is trusted in nothing.
 */

import * as v from "valibot";
import { fromBase64Url, gunzip, gzip, toBase64Url } from "../../data/bytes.ts";
import { fromText, toText } from "../../data/codec.ts";
import { Format } from "../../data/format.ts";
import type { Preview } from "../../data/sample.ts";
import {
  isNumeric,
  levelText,
  type NumberColumn,
  type Table,
  textColumn,
} from "../../data/table.ts";
import { Refusal } from "../../runtime/backend.ts";
import { rowNamesOf } from "../state/columns.ts";

/** Raise this when a view's reply changes its meaning. Older previews are then computed afresh. */
const EDITION_OF_REPLIES = 2;
const MOST_UNPACKED_BYTES = 8_000_000;

export interface Snapshot {
  table: Table;
  /** The settings that no attribute holds. The widget checks them when it takes them up. */
  arrangement?: object;
  previews: Preview[];
}

const numbers = v.instance(Float64Array);
const column = v.pipe(
  v.object({ name: v.string(), values: numbers, dates: v.optional(v.boolean()) }),
  v.transform(
    ({ name, values, dates }): NumberColumn => ({ name, values, kind: dates ? "date" : "number" }),
  ),
);

const contents = v.object({
  edition: v.number(),
  columns: v.pipe(
    v.array(column),
    v.minLength(2),
    v.check((all) => all.every(({ values }) => values.length === all[0].values.length)),
  ),
  rowNames: v.optional(v.object({ name: v.string(), values: v.array(v.string()) })),
  truth: v.optional(
    v.partial(
      v.object({
        intercept: v.number(),
        coef: numbers,
        curve_x: numbers,
        curve_y: numbers,
        noise: v.number(),
      }),
    ),
  ),
  gaps: v.optional(v.string()),
  alphabetical: v.optional(v.boolean()),
  credit: v.optional(v.string()),
  titles: v.optional(v.record(v.string(), v.string())),
  example: v.optional(v.string()),
  arrangement: v.optional(v.record(v.string(), v.unknown())),
  previews: v.array(v.object({ key: v.string(), reply: v.unknown() })),
});

const SNAPSHOT = new Format(
  v.pipe(
    contents,
    v.check(
      ({ columns, rowNames }) => !rowNames || rowNames.values.length === columns[0].values.length,
    ),
  ),
);

/** The text, unless the table is too large to travel this way. */
export async function toSnapshot({
  table,
  arrangement,
  previews,
}: Snapshot): Promise<string | undefined> {
  const columns = table.columns.filter(isNumeric).map(({ name, kind, values }) => ({
    name,
    values,
    dates: kind === "date" || undefined,
  }));
  const names = rowNamesOf(table);
  const rowNames = names && {
    name: names.name,
    values: Array.from(names.values, (level) => levelText(names, level)),
  };
  const edition = EDITION_OF_REPLIES;
  const stored = { edition, ...table, columns, rowNames, arrangement, previews };
  const json = new Blob([toText(stored)]);
  if (json.size > MOST_UNPACKED_BYTES) return undefined;
  return `${SNAPSHOT.version}.${await toBase64Url(await gzip(json))}`;
}

function upToTheLimit(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(piece, controller) {
      bytes += piece.length;
      if (bytes > MOST_UNPACKED_BYTES) controller.error(new RangeError());
      else controller.enqueue(piece);
    },
  });
}

export async function fromSnapshot(text: string): Promise<Snapshot> {
  const [, version, body] = /^(\d+)\.(.*)$/s.exec(text.trim()) ?? [];
  if (SNAPSHOT.isNewer(Number(version))) {
    throw new Refusal("This figure was made with a newer Fitscope. Update the site's copy of it.");
  }
  try {
    const unpacked = gunzip(fromBase64Url(body)).pipeThrough(upToTheLimit());
    const stored = fromText(await new Response(unpacked).text());
    const { edition, rowNames, arrangement, previews, ...table } = SNAPSHOT.open(
      Number(version),
      stored,
    );
    const names = rowNames ? [textColumn(rowNames.name, rowNames.values)] : [];
    return {
      table: { ...table, columns: [...table.columns, ...names] },
      arrangement,
      previews: edition === EDITION_OF_REPLIES ? previews : [],
    };
  } catch {
    throw new Refusal(
      "The data stored in this figure is damaged or too large. Copy its snippet again.",
    );
  }
}
