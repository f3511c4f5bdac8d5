/** Fetch the site's own files, with errors that say what went wrong. */
import { fromText } from "../data/codec.ts";

// The build puts every script in the same folder as the files that it fetches.
export const assetUrl = (file: string): string => new URL(file, import.meta.url).href;

// Kept from the start, because the worker lends out its global fetch while Pyodide boots.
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

export async function fetchStored<Value>(url: string): Promise<Value> {
  return fromText(await (await fetchOk(url)).text());
}
