import { fetchOk } from "./download.ts";

/** Browsers do not say why a script failed to load, so ask for it again and look. */
export async function importFailure(url: string): Promise<Error> {
  try {
    const type = (await fetchOk(url, { cache: "reload" })).headers.get("Content-Type") ?? "none";
    return new Error(
      /(java|ecma)script/i.test(type)
        ? `${url} could not be run. Its download failed, or the page's content security policy does not allow it (see script-src and worker-src).`
        : `${url} is served with the MIME type "${type}", and must be text/javascript.`,
    );
  } catch (error) {
    return error as Error;
  }
}

/** An import cannot be told to go round the cache, so on a retry a fetch goes ahead of it. */
export async function refreshScript(url: string, cache: RequestCache): Promise<void> {
  if (cache === "reload") await (await fetchOk(url, { cache })).blob();
}
