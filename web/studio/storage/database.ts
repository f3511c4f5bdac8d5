/**
 * The work that this browser stores, in IndexedDB. Each piece has a small card, which is rewritten
 * on every change, and its data, which is not. New work never takes the place of old.
 */

import { createStore, get, getMany, keys, promisifyRequest, set, setMany } from "idb-keyval";
import * as v from "valibot";
import { fromBinary, toBinary } from "../../data/binary.ts";
import { damaged, Unreadable } from "../../data/format.ts";
import type { FileTable, Work } from "../state/work.ts";
import { openWork, SAVED_WORK } from "./schema.ts";

const CARD = "card ";
const DATA = "data ";
const LAST_OPEN = "last open";

const store = createStore("fitscope-studio", "work");
const packedTables = new WeakMap<FileTable, Blob>();
/** Tables whose stored data is of an older version. The card holds the version of both. */
const outdated = new WeakSet<FileTable>();

/** What a list shows of a card, even of one that is damaged or from a newer release. */
const listing = v.fallback(
  v.object({ name: v.string(), savedAt: v.pipe(v.number(), v.finite()) }),
  { name: "Unreadable work", savedAt: 0 },
);

export interface Listing extends v.InferOutput<typeof listing> {
  id: string;
}

/** Where a piece of work is stored, and which of its versions is there. */
export interface Stored {
  id: string;
  revision: string;
}

/** Keys and values exactly as they were stored, whether or not this release can read them. */
export type Records = [key: string, value: unknown][];

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The latest first. */
export async function list(): Promise<Listing[]> {
  const cards = (await keys(store)).map(String).filter((key) => key.startsWith(CARD));
  return (await getMany(cards, store))
    .map((card, i) => ({ ...v.parse(listing, card), id: cards[i].slice(CARD.length) }))
    .sort((a, b) => b.savedAt - a.savedAt);
}

const asBlob = (stored: unknown): unknown =>
  stored instanceof ArrayBuffer ? new Blob([stored]) : stored;

export async function load(id: string): Promise<{ work: Work; revision: string }> {
  const [card, data] = await getMany([CARD + id, DATA + id], store);
  if (card === undefined) throw new Unreadable("gone", "is no longer stored in this browser.");
  SAVED_WORK.checkVersion(card?.version);
  const packed = asBlob(data?.table);
  if (!(packed instanceof Blob)) throw damaged();
  const table = await fromBinary(packed.stream());
  const source = data.source && { ...data.source, file: asBlob(data.source.file) };
  const work = openWork(card.version, { table, choices: card.choices, source });
  if (card.version !== SAVED_WORK.version) outdated.add(work.table);
  return { work, revision: card.revision };
}

/**
 * Writes, unless the card's revision is no longer `expected` because another tab has been at it.
 * With `held`, the table that is stored already, the data is written only if that has changed.
 */
export async function save(
  id: string,
  { table, choices, source }: Work,
  expected?: string,
  held?: FileTable,
): Promise<{ revision: string } | "changed" | "forgotten"> {
  const isStored = table === held && !outdated.has(table);
  const packed = isStored ? undefined : (packedTables.get(table) ?? (await toBinary(table)));
  // Storage that is full is tried again at each change, which must not cost a copy of the table.
  if (packed) packedTables.set(table, packed);
  const revision = newId();
  const card = {
    version: SAVED_WORK.version,
    revision,
    name: table.name,
    savedAt: Date.now(),
    choices,
  };
  const put = (data?: object) =>
    store("readwrite", async (records) => {
      const found = await promisifyRequest(records.get(CARD + id));
      if (found?.revision !== expected) return found === undefined ? "forgotten" : "changed";
      if (data) records.put(data, DATA + id);
      records.put(card, CARD + id);
      // iOS closes a page with no warning, so a change must not wait for it to run again.
      if (!data) records.transaction.commit();
      await promisifyRequest(records.transaction);
      outdated.delete(table);
      packedTables.delete(table);
      return { revision };
    });
  if (!packed) return put();
  try {
    return await put({ table: packed, source });
  } catch (error) {
    if ((error as Error | null)?.name === "QuotaExceededError") throw error;
    // Safari's private windows refuse Blobs. Plain bytes will do, but copying them holds the page up.
    const file = await source?.file.arrayBuffer();
    return put({ table: await packed.arrayBuffer(), source: source && { ...source, file } });
  }
}

/** Deletes these pieces, all or none, and returns what `restore` needs to put them back. */
export function remove(ids: string[]): Promise<Records> {
  const wanted = ids.flatMap((id) => [CARD + id, DATA + id]);
  return store("readwrite", async (records) => {
    const values = await Promise.all(wanted.map((key) => promisifyRequest(records.get(key))));
    for (const key of wanted) records.delete(key);
    await promisifyRequest(records.transaction);
    const removed: Records = wanted.map((key, i) => [key, values[i]]);
    return removed.filter(([, value]) => value !== undefined);
  });
}

export const restore = (records: Records): Promise<void> => setMany(records, store);

export const lastOpen = async (): Promise<unknown> => get(LAST_OPEN, store);

export const setLastOpen = async (id: string): Promise<void> => set(LAST_OPEN, id, store);
