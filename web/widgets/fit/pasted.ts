/** Pasted text as a table: at once if it is plain numbers, and otherwise by the file reader. */
import { type Column, isNumeric, type Table, textColumn } from "../../data/table.ts";
import type { RequestController } from "../../runtime/requests.ts";
import type { Answerable } from "../controls/notice.ts";
import { linesIn } from "../controls/typed-value.ts";
import { type Block, plainBlock, turnedUpright } from "./cells.ts";

/** How to take text that can be read in several ways. `options` are the file reader's. */
export type Reading = "one column" | { options: string };

export class Ambiguity extends Error {
  constructor(
    message: string,
    readonly readings: [title: string, reading: Reading][],
  ) {
    super(message);
  }
}

export interface Paste {
  text: string;
  /** The column of the cell that it is pasted into. */
  into: Column;
  /** There is room for two columns only from x. */
  isInX: boolean;
  /** In the first cell, a whole table replaces the points. */
  isInFirstCell: boolean;
  reading?: Reading;
}

type Requests = Pick<RequestController, "run">;

export async function readPasted(paste: Paste, requests: Requests): Promise<Table | undefined> {
  const { text, into, isInX, isInFirstCell, reading } = paste;
  if (!isNumeric(into) && !text.includes("\t")) {
    const words = linesIn(text).map((line) => line.trim());
    return { columns: [textColumn(into.name, words)] };
  }
  const upright = isInFirstCell && turnedUpright(text);
  if (upright) {
    const table = await readPasted({ ...paste, text: upright }, requests);
    return (
      table && { ...table, changes: ["Each row was read as a column.", ...(table.changes ?? [])] }
    );
  }
  if (typeof reading === "object") return byFileReader(text, reading.options, requests);
  const block = plainBlock(text);
  if (!block) return byFileReader(text, "", requests);
  if (block.mayBeTwo && isInX && !reading) {
    throw new Ambiguity(`“${linesIn(text.trim())[0]}” may be one number, or an x and a y.`, [
      ["One number", "one column"],
      ["An x and a y", { options: "" }],
    ]);
  }
  return tableOf(block, isInFirstCell);
}

/** A selection in a spreadsheet often takes in an empty column, which is no part of a new table. */
function tableOf({ names, columns }: Block, isNew: boolean): Table {
  const kept = isNew && !names ? columns.filter((values) => !values.every(Number.isNaN)) : columns;
  const nameAt = (j: number): string => (names ?? ["x", "y"])[j] ?? `column ${j + 1}`;
  return { columns: kept.map((values, j) => ({ name: nameAt(j), kind: "number", values })) };
}

async function byFileReader(
  text: string,
  options: string,
  requests: Requests,
): Promise<Table | undefined> {
  const bytes = async (): Promise<Uint8Array> => new TextEncoder().encode(text);
  try {
    return await requests.run("Reading the pasted cells", async (tools) => {
      const { readTable } = await import("../base/file-reading.ts");
      return readTable({ what: "The cells", name: "Pasted cells", bytes }, options, tools);
    });
  } catch (error) {
    const { message, answers } = error as Answerable;
    if (!answers) throw error;
    // Each answer is written as the attribute that a page would need: read='…'.
    const optionsIn = (attribute: string): string => attribute.slice("read='".length, -1);
    throw new Ambiguity(
      message,
      answers.map(({ label, attribute }) => [label, { options: optionsIn(attribute) }]),
    );
  }
}
