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

const sizeOf = (files: Download[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);

/** A set of downloads with one measure of progress. */
export class Downloads {
  private received = 0;
  private reportedAt = -Infinity;
  private readonly awaited = new Set<string>();
  private readonly shortfalls = new Map<string, Promise<Error | undefined>>();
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
    const { body } = await fetchOk(assetUrl(download.file), { cache: this.cache });
    // A copy is counted, because a stream that a script feeds can crash Chromium's whole tab if
    // the page is left while the worker is busy.
    const [gzipped, copy] = (body ?? new Blob().stream()).tee();
    this.shortfalls.set(download.file, this.count(download, copy.getReader()));
    return gzipped.pipeThrough(new DecompressionStream("gzip"));
  }

  /** Reports each piece as it arrives, and gives an error unless they make the whole file. */
  private async count(
    { file, bytes }: Download,
    reader: ReadableStreamDefaultReader<Uint8Array>,
  ): Promise<Error | undefined> {
    const next = async () => (await reader.read().catch(() => undefined))?.value;
    let received = 0;
    for (let piece = await next(); piece; piece = await next()) {
      received += piece.length;
      this.received += piece.length;
      this.onBytes?.();
      if (performance.now() - this.reportedAt >= PROGRESS_EVERY_MS) this.report();
    }
    this.finish(file);
    if (received === bytes) return undefined;
    return new Error(`The download of ${file} gave ${received} of its ${bytes} bytes.`);
  }

  private begin(file: string): void {
    this.awaited.add(file);
    this.report();
  }

  private finish(file: string): void {
    this.awaited.delete(file);
    this.report();
  }

  /** Whatever reads a stream that was cut short gives only a vague error. */
  private async damaged({ file }: Download, error: unknown = "it does not unpack"): Promise<never> {
    const shortfall = await this.shortfalls.get(file);
    throw shortfall ?? new Error(`${file} is damaged, or this browser is too old: ${error}`);
  }
}
