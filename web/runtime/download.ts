/** Fetch files, with errors that say what went wrong. */
import { fromText } from "../data/codec.ts";
import { cacheMode } from "./retry.ts";
import { unlessStalled } from "./watchdog.ts";

// The build puts every script in the same folder as the files that it fetches.
export const assetUrl = (file: string): string => new URL(file, import.meta.url).href;

// Kept from the start, because the worker lends out its global fetch while Python boots.
const { fetch } = globalThis;

export async function fetchOk(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new Error(
      `Could not download ${url}. The network is down, or the request was blocked by CORS or a content security policy.`,
    );
  });
  if (!response.ok) {
    throw new Error(`Could not download ${url}: the server answered ${response.status}.`);
  }
  return response;
}

/** A whole file, with its type. It may come as slowly as it likes, so long as it keeps coming. */
export function download(url: string, init?: RequestInit): Promise<Blob> {
  const request = new AbortController();
  return unlessStalled(url, async (onLife) => {
    const { signal } = request;
    const { body, headers } = await fetchOk(url, { cache: cacheMode(), signal, ...init });
    const reader = (body ?? new Blob().stream()).getReader();
    const pieces: BlobPart[] = [];
    for (;;) {
      onLife();
      const { value } = await reader.read().catch(() => {
        throw new Error(`The download of ${url} was cut short.`);
      });
      if (!value) return new Blob(pieces, { type: headers.get("Content-Type") ?? "" });
      pieces.push(value);
    }
    // A stalled request would keep its connection, and a browser has only six to each host.
  }).finally(() => request.abort());
}

/** One of the build's files of data. */
export async function fetchStored<Value>(url: string): Promise<Value> {
  const text = await (await download(url)).text();
  try {
    return fromText(text);
  } catch {
    throw new Error(`${url} is damaged, or the server sent another page in its place.`);
  }
}
