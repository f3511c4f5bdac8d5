/** A file or inline text through the studio's reader, with the options in `read`. */
import type { DatasetReply } from "../../data/replies/studio/dataset.ts";
import type { Table } from "../../data/table.ts";
import { Refusal } from "../../runtime/backend.ts";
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
  let reply: DatasetReply;
  try {
    const state = { data: await bytes(), name, read: read ?? "" };
    reply = await call<DatasetReply>({ view: "studio.dataset", state });
  } catch (error) {
    const Kind = error instanceof Refusal ? Refusal : Error;
    throw new Kind(`${what}: ${(error as Error).message}`);
  }
  if (reply.table) return reply.table;
  throw new Question(`${what}: ${reply.question?.text}`, reply.question?.answers ?? []);
}
