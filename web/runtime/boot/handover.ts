/**
 * Hand an interpreter's loader the WebAssembly that we fetched ourselves.
 *
 * Both loaders fetch by fixed names and report no progress, and Pyodide's only logs a failure to
 * instantiate, after which it waits for ever. Neither has a hook for any of that, so two globals of
 * this worker are borrowed while it runs.
 */

export async function withHandover<Interpreter>(
  compiled: Promise<WebAssembly.Module>,
  load: () => Promise<Interpreter>,
): Promise<Interpreter> {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async () => new Response();
      WebAssembly.instantiateStreaming = (_, imports) =>
        new Promise((instantiated) => {
          compiled
            .then(async (module) => ({
              module,
              instance: await WebAssembly.instantiate(module, imports),
            }))
            .then(instantiated, reject);
        });
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
