/** Fetch the site's own files, with errors that say what went wrong. */
import { fromText } from "../data/codec.ts";
import type { Download } from "./manifest.ts";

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

interface Watcher {
  onBytes(count: number): void;
  onFailure(error: Error): void;
}

/** The body of a file of known size, which reports each piece and fails unless it is whole. */
export async function streamOf(
  { file, bytes }: Download,
  cache: RequestCache,
  watcher: Watcher,
): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const { body } = await fetchOk(assetUrl(file), { cache });
  const reader = (body ?? new Blob().stream()).getReader();
  let received = 0;
  return new ReadableStream({
    async pull(controller) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value) {
        received += value.length;
        watcher.onBytes(value.length);
        return controller.enqueue(value);
      }
      if (received === bytes) return controller.close();
      const error = new Error(`The download of ${file} gave ${received} of its ${bytes} bytes.`);
      watcher.onFailure(error);
      controller.error(error);
    },
  });
}
