/**
 * Load scripts so that a failure has a cause, and can be retried. A browser does not say why an
 * import failed, waits for a stalled one for ever, and remembers either for as long as the page
 * lives. So a script is imported only once a download has brought it whole into the cache.
 */
import { assetUrl, download } from "./download.ts";
import { retryCount } from "./retry.ts";
import { unlessStalled } from "./watchdog.ts";

export async function downloadScript(url: string, init?: RequestInit): Promise<void> {
  const { type } = await download(url, init);
  if (!/(java|ecma)script/.test(type)) {
    throw new Error(`${url} is served with the MIME type "${type}", and must be text/javascript.`);
  }
}

/** Why a script did not run: a fault in its download, if that shows again, or else a refusal. */
export const scriptFailure = (url: string): Promise<Error> =>
  downloadScript(url, { cache: "reload" }).then(
    () =>
      new Error(
        `${url} could not be run. Its download failed, this browser is too old, or the page's content security policy does not allow it (see script-src and worker-src).`,
      ),
    (error) => error,
  );

/** What has been asked for already, by file, which leaves when it fails. */
const downloads = new Map<string, Promise<void>>();
const imports = new Map<string, Promise<unknown>>();

function once<Value>(
  made: Map<string, Promise<Value>>,
  file: string,
  make: () => Promise<Value>,
): Promise<Value> {
  const promise = made.get(file) ?? make();
  made.set(file, promise);
  promise.catch(() => made.delete(file));
  return promise;
}

/**
 * The build turns each lazy import into a call of this, with the file that the module became and
 * then the others that it imports.
 */
export function importScript(files: string[]): Promise<unknown> {
  return once(imports, files[0], async () => {
    await Promise.all(
      files.map((file) => once(downloads, file, () => downloadScript(assetUrl(file)))),
    );
    const url = assetUrl(files[0]);
    // Should the import fail all the same, only another address is tried afresh.
    const address = retryCount() ? `${url}?retry=${retryCount()}` : url;
    return unlessStalled(url, () =>
      import(address).catch(async () => {
        throw await scriptFailure(url);
      }),
    );
  });
}
