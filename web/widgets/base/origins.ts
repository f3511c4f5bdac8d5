/** The places that a page can name for a widget's table: a file, a child element, or an example. */

import { fromColumns } from "../../data/named-columns.ts";
import type { Table } from "../../data/table.ts";
import { Refusal } from "../../runtime/backend.ts";
import { fetchOk } from "../../runtime/download.ts";
import type { Tools } from "../../runtime/requests.ts";
import { fetchExample } from "./examples.ts";
import type { Widget } from "./widget.ts";

export const SNAPSHOT_TYPE = "application/x-fitscope";

export interface Origin {
  fetch(tools: Tools): Promise<Table>;
  /** It goes through the file reader, so it must wait until Python is allowed. */
  needsPython?: boolean;
}

/** Bytes, through the same reader as the studio's. Errors start with `what`. */
function read(what: string, name: string, bytes: () => Promise<Uint8Array>): Origin {
  const fetch = async ({ call }: Tools): Promise<Table> => {
    try {
      return await call({
        view: "studio.dataset",
        state: { data: await bytes(), name },
      });
    } catch (error) {
      const Kind = error instanceof Refusal ? Refusal : Error;
      throw new Kind(`${what}: ${(error as Error).message}`);
    }
  };
  return { fetch, needsPython: true };
}

export const fileOrigin = (src: string): Origin =>
  read(`src="${src}"`, src.replace(/[?#].*/, "").replace(/.*\//, ""), async () => {
    const response = await fetchOk(new URL(src, document.baseURI).href);
    return new Uint8Array(await response.arrayBuffer());
  });

export const exampleOrigin = ({ example, kind }: Widget): Origin => ({
  fetch: () => fetchExample(example || kind.defaultExample, kind.view),
});

function inlineOrigin(child: Element): Origin {
  const text = child.textContent ?? "";
  const type = child.getAttribute("type");
  if (type === SNAPSHOT_TYPE) {
    return { fetch: async () => (await import("../embedding/snapshot.ts")).fromSnapshot(text) };
  }
  if (type !== "application/json") {
    // The lines are indented to suit the page. A leading tab may be an empty cell, and stays.
    const lines = text.replace(/^ +/gm, "");
    return read("The inline data", "inline.csv", async () => new TextEncoder().encode(lines));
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
  if (widget.src) return fileOrigin(widget.src);
  if (child) return inlineOrigin(child);
  return widget.example ? exampleOrigin(widget) : undefined;
}
