/** A file or inline text through the studio's reader, with the options in `read`. */
import type { DatasetReply } from "../../data/replies/studio/dataset.ts";
import type { Table } from "../../data/table.ts";
import { notRunning, Refusal } from "../../runtime/backend.ts";
import type { Tools } from "../../runtime/requests.ts";
import type { Answer } from "../controls/notice.ts";

/** The file reads in more than one way, and the page's author must say which. */
export class Question extends Refusal {
  constructor(
    message: string,
    readonly answers: Answer[],
  ) {
    super(message);
  }
}

export interface Named {
  /** How its errors start. */
  what: string;
  name: string;
  bytes(): Promise<Uint8Array>;
}

export async function readTable(
  { what, name, bytes }: Named,
  read: string | undefined,
  { call }: Tools,
): Promise<Table> {
  const data = await bytes().catch((error) => {
    throw new Error(`${what}: ${error.message}`);
  });
  const state = { data, name, read: read ?? "" };
  const reply = await call<DatasetReply>({ view: "studio.dataset", state }).catch((error) => {
    // Only a refusal is the file's fault.
    throw error instanceof Refusal
      ? new Refusal(`${what}: ${error.message}`)
      : new Error(notRunning(error));
  });
  if (reply.table) return reply.table;
  throw new Question(`${what}: ${reply.question?.text}`, reply.question?.answers ?? []);
}
