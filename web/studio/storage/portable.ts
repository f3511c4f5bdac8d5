/**
 * Work that travels. A file is a line with its version and then the work in binary, gzipped. A link
 * holds the very same bytes in its fragment, which browsers never send to a server.
 */

import { fromBinary, toBinary } from "../../data/binary.ts";
import { fromBase64Url, gunzip, gzip, type OnProgress, toBase64Url } from "../../data/bytes.ts";
import { damaged, Unreadable } from "../../data/format.ts";
import { MOST_LINK_LENGTH } from "../../data/limits.ts";
import type { Work } from "../state/work.ts";
import { openWork, SAVED_WORK } from "./schema.ts";

export const LINK_PREFIX = "#work=";

const SIGNATURE = /^FITSCOPE (\d{1,6})\n/;
/** No table with more cells than this is worth trying to squeeze into a link. */
const MOST_LINK_CELLS = 500_000;

const signatureOf = async (file: Blob): Promise<RegExpExecArray | null> =>
  SIGNATURE.exec(await file.slice(0, 20).text());

export const isSavedWork = async (file: Blob): Promise<boolean> => !!(await signatureOf(file));

export async function toFile({ table, choices }: Work, onProgress?: OnProgress): Promise<Blob> {
  const body = await gzip(await toBinary({ choices, table }), onProgress);
  return new Blob([`FITSCOPE ${SAVED_WORK.version}\n`, body]);
}

export async function fromFile(file: Blob, onProgress?: OnProgress): Promise<Work> {
  const signature = await signatureOf(file);
  if (!signature) throw damaged();
  const version = Number(signature[1]);
  SAVED_WORK.checkVersion(version);
  return openWork(version, await fromBinary(gunzip(file.slice(signature[0].length), onProgress)));
}

/** The fragment of a link, unless the work is too large for one. */
export async function toFragment(work: Work): Promise<string | undefined> {
  if (work.table.lines.length * work.table.columns.length > MOST_LINK_CELLS) return undefined;
  const file = await toFile(work);
  if (file.size > 0.75 * MOST_LINK_LENGTH) return undefined;
  return LINK_PREFIX + (await toBase64Url(file));
}

export async function fromFragment(fragment: string): Promise<Work> {
  const text = fragment.slice(LINK_PREFIX.length);
  if (text.length > MOST_LINK_LENGTH) {
    const limit = MOST_LINK_LENGTH.toLocaleString("en");
    throw new Unreadable("too-large", `is longer than the limit of ${limit} characters.`);
  }
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) throw damaged();
  return fromFile(fromBase64Url(text));
}
