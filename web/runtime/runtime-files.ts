/** Download the runtime's large files, with progress, and with the true cause of a failure. */
import { assetUrl, fetchOk } from "./download.ts";
import type { Download } from "./manifest.ts";

/** Each report redraws the page's widgets, on a core that start-up could use. */
const PROGRESS_EVERY_MS = 150;
const NEARLY_HERE_MS = 800;

export interface Progress {
  fraction: number;
  /** A file that has been asked for and is not yet whole. It is to blame for a silence. */
  awaited?: string;
}

interface Watcher {
  onBytes(count: number): void;
  onWhole(): void;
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
      if (received === bytes) {
        watcher.onWhole();
        return controller.close();
      }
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
  private readonly awaited = new Set<string>();
  private failure?: unknown;
  private onBytes?: () => void;

  constructor(
    private readonly files: Download[],
    private readonly cache: RequestCache,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  async archive(file: Download): Promise<ArrayBuffer> {
    return new Response(await this.open(file)).arrayBuffer().catch(() => this.damaged(file));
  }

  async wasm(file: Download): Promise<WebAssembly.Module> {
    const headers = { "Content-Type": "application/wasm" };
    const response = new Response(await this.open(file), { headers });
    return WebAssembly.compileStreaming(response).catch((error) => this.damaged(file, error));
  }

  /** An import has no progress to report, but it can be the one that is awaited. */
  async script<Module>(file: string, imported: Promise<Module>): Promise<Module> {
    this.begin(file);
    const module = await imported;
    this.finish(file);
    return module;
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

  /** Say that all is well, between two stages of work on what has arrived. */
  report(): void {
    const [awaited] = this.awaited;
    this.reportedAt = performance.now();
    this.onProgress({ fraction: this.received / sizeOf(this.files), awaited });
  }

  /** The file's content, unzipped as it arrives. */
  private async open(download: Download): Promise<ReadableStream> {
    this.begin(download.file);
    const gzipped = await streamOf(download, this.cache, {
      onFailure: (error) => (this.failure ??= error),
      onWhole: () => this.finish(download.file),
      onBytes: (count) => {
        this.received += count;
        this.onBytes?.();
        if (performance.now() - this.reportedAt >= PROGRESS_EVERY_MS) this.report();
      },
    });
    return gzipped.pipeThrough(new DecompressionStream("gzip"));
  }

  private begin(file: string): void {
    this.awaited.add(file);
    this.report();
  }

  private finish(file: string): void {
    this.awaited.delete(file);
    this.report();
  }

  /** Whatever reads a stream replaces its error with a vaguer one, so prefer the first. */
  private damaged({ file }: Download, error: unknown = "it does not unpack"): never {
    throw this.failure ?? new Error(`${file} is damaged, or this browser is too old: ${error}`);
  }
}
