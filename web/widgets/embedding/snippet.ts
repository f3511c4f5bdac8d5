/** A widget's current state as HTML for someone else's page. */

import type { Sample } from "../../data/sample.ts";
import { isNumeric, type Table } from "../../data/table.ts";
import { SNAPSHOT_TYPE } from "../base/origins.ts";
import { previewsOf } from "../base/previews.ts";
import type { Widget } from "../base/widget.ts";
import { toSnapshot } from "./snapshot.ts";

/** A snippet is for a figure's worth of data. More belongs in a file, named by `src`. */
const MOST_CELLS = 60_000;
const MOST_LENGTH = 600_000;

/** These describe the page that the widget is on, or are replaced by the snapshot. */
const LOCAL = new Set([
  "embed",
  "open",
  "theme",
  "load",
  "link",
  "src",
  "read",
  "example",
  "x",
  "y",
]);

export interface Captured {
  tag: string;
  attributes: [name: string, value: string][];
  /** The table and its preview, unless a built-in example covers them. */
  snapshot?: string;
  sentence: string;
  heights: [wide: number, narrow: number];
}

/** For each row, whether the fit uses it. */
export function rowsInUse({ columns, y }: Sample): boolean[] {
  const all = [...columns, y];
  return Array.from(y, (_, row) => all.every((values) => !Number.isNaN(values[row])));
}

/**
 * The columns on show and no others, with nothing left of the rows that the fit leaves out.
 * Each field is named, since a page's columns may carry more than it means to publish.
 */
function onlyWhatIsShown(sample: Sample, table: Table): Table {
  const { names, columns, response, y, truth, gaps } = sample;
  const inUse = rowsInUse(sample);
  return {
    columns: [...names, response].map((name, j) => ({
      name,
      values: (columns[j] ?? y).map((value, row) => (inUse[row] ? value : Number.NaN)),
      kind:
        table.columns.filter(isNumeric).find((column) => column.name === name)?.kind ?? "number",
    })),
    ...{ truth, gaps, credit: table.credit, example: table.example },
  };
}

export function attributesOf(widget: Widget): Captured["attributes"] {
  const { elementProperties } = widget.constructor as typeof Widget;
  return [...elementProperties].flatMap(([property, { attribute }]): Captured["attributes"] => {
    const name = typeof attribute === "string" ? attribute : String(property).toLowerCase();
    const value = Reflect.get(widget, property);
    return attribute === false || LOCAL.has(name) || value == null ? [] : [[name, String(value)]];
  });
}

/** Undefined if the data is too large for a snippet. */
export async function capture(widget: Widget, sentence: string): Promise<Captured | undefined> {
  const { table, sample, preview } = widget;
  if (!table || !sample || !preview) return undefined;
  const captured = {
    tag: widget.localName,
    attributes: attributesOf(widget),
    sentence,
    heights: widget.kind.heights,
  };
  const builtIn = table.example && !widget.x && !widget.y && !widget.querySelector("script");
  if (builtIn && previewsOf(table).some(({ key }) => key === preview.key) && preview.exact) {
    return {
      ...captured,
      attributes: [["example", table.example as string], ...captured.attributes],
    };
  }
  if (sample.y.length * (sample.columns.length + 1) > MOST_CELLS) return undefined;
  const previews = [{ key: preview.key, reply: preview.reply }];
  const snapshot = await toSnapshot(onlyWhatIsShown(sample, table), previews);
  return snapshot && snapshot.length <= MOST_LENGTH ? { ...captured, snapshot } : undefined;
}

/** Text stays text, in HTML and in the Markdown and templates that a blog runs it through. */
const escaped = (text: string): string =>
  text.replace(/[^\p{L}\p{N} .,:;/=?()+−λ²-]/gu, (sign) => `&#${sign.codePointAt(0)};`);

/** As tall as the widget will be: a percentage of padding is one of the column's width. */
const reserve = ([wide, narrow]: Captured["heights"]): string =>
  `height:0;margin:0;box-sizing:content-box;padding:0 0 clamp(${wide}px,(600px - 100%)*999,${narrow}px)`;

export function elementSnippet(
  { tag, attributes, snapshot, sentence, heights }: Captured,
  folder: string,
): string {
  const written = attributes.map(([name, value]) => ` ${name}="${escaped(value)}"`).join("");
  const fallback = `${sentence} (An interactive figure: it needs JavaScript, and a page served over HTTP.)`;
  return [
    // Markdown leaves alone whatever is inside a div.
    `<div><script type="module" src="${escaped(folder)}fitscope.js"></script>`,
    `<${tag}${written}>`,
    ...(snapshot ? [`<script type="${SNAPSHOT_TYPE}">${snapshot}</script>`] : []),
    `<p style="${reserve(heights)}">${escaped(fallback)}</p>`,
    `</${tag}></div>`,
  ].join("\n");
}

export function iframeSnippet(captured: Captured, folder: string, resizes: boolean): string {
  const { tag, attributes, snapshot, heights } = captured;
  const state = new URLSearchParams([["widget", tag.replace("fitscope-", "")], ...attributes]);
  if (snapshot) state.set("stored", snapshot);
  const address = `${escaped(folder)}embed.html#${String(state).replaceAll("&", "&amp;")}`;
  // An iframe cannot ask how wide its column is, so until it is resized it goes by the screen.
  const height = `clamp(${heights[0]}px,(660px - 100vw)*999,${heights[1]}px)`;
  const frame = `<iframe src="${address}" title="An interactive regression figure" width="100%" height="${heights[0]}" style="border:0;height:${height}" loading="lazy"></iframe>`;
  return resizes
    ? `${frame}\n<script async src="${escaped(folder)}embed-height.js"></script>`
    : frame;
}
