/** Download the runtime's large files, with progress, and with the true cause of a failure. */
import { assetUrl, fetchOk } from "./download.ts";
import type { Download } from "./manifest.ts";

/** Each report redraws the page's widgets, on a core that start-up could use. */
const PROGRESS_EVERY_MS = 150;
const NEARLY_HERE_MS = 800;

interface Watcher {
  onBytes(count: number): void;
  onFailure(error: Error): void;
}

/** The body of a file of known size, which reports each piece and fails unless it is whole. */
async function streamOf(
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
