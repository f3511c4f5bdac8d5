/** The worker's start-up: download, compile and boot, overlapped as far as they allow. */
import runtime from "fitscope:runtime";
import type { PyodideAPI } from "pyodide";
import { assetUrl, streamOf } from "../download.ts";
import type { Download } from "../manifest.ts";
import { importFailure, refreshScript } from "../script-failure.ts";
import { withHandover } from "./handover.ts";
import { startInterpreter, unpack } from "./interpreter.ts";

/** Each report redraws the page's widgets, on a core that start-up could use. */
const PROGRESS_EVERY_MS = 150;
const NEARLY_HERE_MS = 800;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

const sizeOf = (files: Download[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);

/** A set of downloads with one measure of progress. */
export class Downloads {
  private received = 0;
  private reportedAt = -Infinity;
  private failure?: unknown;
  private onBytes?: () => void;

  constructor(
    private readonly files: Download[],
    private readonly cache: RequestCache,
    private readonly onProgress: (fraction: number) => void,
  ) {}

  async archive(file: Download): Promise<ArrayBuffer> {
    const tar = (await this.open(file)).pipeThrough(new DecompressionStream("gzip"));
    return new Response(tar).arrayBuffer().catch(() => this.damaged(file));
  }

  /** Resolves once these files are about to be here, at the rate so far. Ask before fetching. */
  nearlyHere(files: Download[]): Promise<void> {
    const start = performance.now();
    return new Promise((resolve) => {
      this.onBytes = () => {
        const remainingMs = (performance.now() - start) * (sizeOf(files) / this.received - 1);
        if (remainingMs < NEARLY_HERE_MS) resolve();
      };
    });
  }

  async wasm(file: Download): Promise<WebAssembly.Module> {
    const body = await this.open(file);
    // Our own Response has the right type whatever the host calls a .wasm file.
    const response = new Response(body, { headers: { "Content-Type": "application/wasm" } });
    return WebAssembly.compileStreaming(response).catch((error) => this.damaged(file, error));
  }

  private open(file: Download): ReturnType<typeof streamOf> {
    const total = sizeOf(this.files);
    return streamOf(file, this.cache, {
      onFailure: (error) => (this.failure ??= error),
      onBytes: (count) => {
        this.received += count;
        this.onBytes?.();
        if (this.received < total && performance.now() - this.reportedAt < PROGRESS_EVERY_MS)
          return;
        this.reportedAt = performance.now();
        this.onProgress(this.received / total);
      },
    });
  }

  /** Whatever reads a stream replaces its error with a vaguer one, so prefer the first. */
  private damaged({ file }: Download, error: unknown = "it does not unpack"): never {
    throw this.failure ?? new Error(`${file} is damaged, or this browser is too old: ${error}`);
  }
}

function requireWebAssembly(): void {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new Error(
      "WebAssembly was refused. It is turned off in this browser, or the page's content security policy lacks 'wasm-unsafe-eval'.",
    );
  }
}

export async function startPython(
  cache: RequestCache,
  onProgress: (fraction: number) => void,
): Promise<PyodideAPI> {
  requireWebAssembly();
  const { wasm, library, packages, glue, info } = runtime;
  const downloads = new Downloads([wasm, library, ...packages], cache, onProgress);
  // The packages wait their turn, so that on a slow link they arrive while the interpreter boots.
  const packageTars = downloads
    .nearlyHere([wasm, library])
    .then(() => Promise.all(packages.map((file) => downloads.archive(file))));
  const libraryTar = downloads.archive(library);
  const compiled = downloads.wasm(wasm);
  const booted = importGlue(assetUrl(glue), cache).then((createPyodideModule) =>
    withHandover(compiled, () =>
      startInterpreter(info, libraryTar, { indexURL: assetUrl("./"), createPyodideModule }),
    ),
  );
  const [pyodide, tars] = await Promise.all([booted, packageTars, compiled, libraryTar]);
  for (const tar of tars) unpack(pyodide.FS, tar);
  return pyodide;
}

async function importGlue(url: string, cache: RequestCache) {
  await refreshScript(url, cache);
  try {
    return (await import(url)).default;
  } catch {
    throw await importFailure(url);
  }
}
