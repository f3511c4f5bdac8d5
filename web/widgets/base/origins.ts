/** The places that a page can name for a widget's table: a file, a child element, or an example. */

import { fromColumns } from "../../data/named-columns.ts";
import type { Table } from "../../data/table.ts";
import { Refusal } from "../../runtime/backend.ts";
import { download } from "../../runtime/download.ts";
import type { Tools } from "../../runtime/requests.ts";
import { SNAPSHOT_TYPE } from "../embedding/script-type.ts";
import { fetchExample } from "./examples.ts";
import type { Named } from "./file-reading.ts";
import { withPreviews } from "./previews.ts";

/** A table and, if it comes from a snippet, the settings that were stored with it, unchecked. */
export interface Arrival {
  table: Table;
  arrangement?: object;
}

export interface Origin {
  fetch(tools: Tools): Promise<Arrival>;
  /** The attribute that names it, if one does. */
  attribute?: "src" | "example";
  /** It goes through the file reader, so it must wait until Python is allowed. */
  needsPython?: boolean;
}

const throughReader = (file: Named, read?: string): Origin => ({
  async fetch(tools) {
    const { readTable } = await import("./file-reading.ts");
    return { table: await readTable(file, read, tools) };
  },
  needsPython: true,
});

export function fileOrigin(src: string, read?: string): Origin {
  const name = src.replace(/[?#].*/, "").replace(/.*\//, "");
  const bytes = async (): Promise<Uint8Array> => {
    const file = await download(new URL(src, document.baseURI).href);
    return new Uint8Array(await file.arrayBuffer());
  };
  return { ...throughReader({ what: `src="${src}"`, name, bytes }, read), attribute: "src" };
}

export const exampleOrigin = (example: string, view: string): Origin => ({
  fetch: async () => ({ table: await fetchExample(example, view) }),
  attribute: "example",
});

const snapshotOrigin = (text: string): Origin => ({
  async fetch() {
    const { fromSnapshot } = await import("../embedding/snapshot.ts");
    const { table, previews, arrangement } = await fromSnapshot(text);
    return { table: withPreviews(table, previews), arrangement };
  },
});

export function inlineOrigin(child: Element, read?: string): Origin {
  const text = child.textContent ?? "";
  const type = child.getAttribute("type");
  if (type === SNAPSHOT_TYPE) return snapshotOrigin(text);
  if (type !== "application/json") {
    // The lines are indented to suit the page. A leading tab may be an empty cell, and stays.
    const lines = text.replace(/^ +/gm, "");
    const bytes = async (): Promise<Uint8Array> => new TextEncoder().encode(lines);
    return throughReader({ what: "The inline data", name: "inline.csv", bytes }, read);
  }
  const fetch = async (): Promise<Arrival> => {
    try {
      return { table: fromColumns(JSON.parse(text)) };
    } catch (error) {
      throw new Refusal(`The inline data: ${(error as Error).message}`);
    }
  };
  return { fetch };
}
