/** The places that a page can name for a widget's table: a file, a child element, or an example. */

import { fromColumns } from "../../data/named-columns.ts";
import type { Table } from "../../data/table.ts";
import { Refusal } from "../../runtime/backend.ts";
import { fetchOk } from "../../runtime/download.ts";
import type { Tools } from "../../runtime/requests.ts";
import { fetchExample } from "./examples.ts";
import { type ReadOptions, readTable } from "./file-reading.ts";
import type { Widget } from "./widget.ts";

export const SNAPSHOT_TYPE = "application/x-fitscope";

export interface Origin {
  fetch(tools: Tools): Promise<Table>;
  /** It goes through the file reader, so it must wait until Python is allowed. */
  needsPython?: boolean;
}

export function fileOrigin(src: string, read?: ReadOptions): Origin {
  const name = src.replace(/[?#].*/, "").replace(/.*\//, "");
  const bytes = async (): Promise<Uint8Array> => {
    const response = await fetchOk(new URL(src, document.baseURI).href);
    return new Uint8Array(await response.arrayBuffer());
  };
  const file = { what: `src="${src}"`, name, bytes };
  return { fetch: (tools) => readTable(file, read, tools), needsPython: true };
}

export const exampleOrigin = ({ example, kind }: Widget): Origin => ({
  fetch: () => fetchExample(example || kind.defaultExample, kind.view),
});

function inlineOrigin(child: Element, read?: ReadOptions): Origin {
  const text = child.textContent ?? "";
  const type = child.getAttribute("type");
  if (type === SNAPSHOT_TYPE) {
    return { fetch: async () => (await import("../embedding/snapshot.ts")).fromSnapshot(text) };
  }
  if (type !== "application/json") {
    // The lines are indented to suit the page. A leading tab may be an empty cell, and stays.
    const lines = text.replace(/^ +/gm, "");
    const bytes = async (): Promise<Uint8Array> => new TextEncoder().encode(lines);
    const file = { what: "The inline data", name: "inline.csv", bytes };
    return { fetch: (tools) => readTable(file, read, tools), needsPython: true };
  }
  const fetch = async (): Promise<Table> => {
    try {
      return fromColumns(JSON.parse(text));
    } catch (error) {
      throw new Refusal(`The inline data: ${(error as Error).message}`);
    }
  };
  return { fetch };
}

/** What the widget's own markup names, if anything. */
export function namedOrigin(widget: Widget): Origin | undefined {
  const child = widget.querySelector(":scope > :is(script[type]:not([type=module]), pre)");
  if (widget.src) return fileOrigin(widget.src, widget.read);
  if (child) return inlineOrigin(child, widget.read);
  return widget.example ? exampleOrigin(widget) : undefined;
}
