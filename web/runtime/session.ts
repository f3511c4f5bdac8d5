/** The life of one worker. However it ends, every call to it ends too, with the cause. */
import site from "fitscope:site";
import { type Remote, wrap } from "comlink";
import type { Packed, Request } from "./bridge.ts";
import { assetUrl } from "./download.ts";
import { importFailure, refreshScript } from "./script-failure.ts";
import type { Signal, WorkerApi } from "./worker.ts";

/** How long a worker that is not computing may stay silent. */
const SILENCE_LIMIT_MS = 30_000;
/** Once most of its files are here it boots in silence, which on a slow phone can take much longer. */
const BOOT_LIMIT_MS = 120_000;

function spawn(url: string): Worker {
  if (new URL(url).origin === self.origin) return new Worker(url, { type: "module" });
  // A worker must have the page's origin, and a sandboxed frame may not use a blob for that.
  const source = `import ${JSON.stringify(url)};`;
  const type = "text/javascript";
  const stub =
    self.origin === "null"
      ? `data:${type},${encodeURIComponent(source)}`
      : URL.createObjectURL(new Blob([source], { type }));
  return new Worker(stub, { type: "module" });
}

export interface SessionEvents {
  onSignal(signal: Signal): void;
  onDeath(cause: Error): void;
}

export class Session {
  readonly ready: Promise<void>;
  private worker?: Worker;
  private remote!: Remote<WorkerApi>;
  private cause?: Error;
  private abandon?: (cause: Error) => void;
  private silence?: ReturnType<typeof setTimeout>;

  constructor(
    cache: RequestCache,
    memoryLimit: number | undefined,
    private readonly events: SessionEvents,
  ) {
    this.ready = this.watched(async () => {
      const url = assetUrl(site.worker);
      await refreshScript(url, cache);
      if (this.cause) return;
      this.launch(url);
      await this.remote.start(cache, memoryLimit);
    });
  }

  call(request: Request, reportsProgress: boolean): Promise<Packed> {
    return this.watched(() => this.remote.call(request, reportsProgress));
  }

  /** End it on purpose. Nothing else can interrupt Python on a page without special headers. */
  end(cause: Error): void {
    this.cause ??= cause;
    clearTimeout(this.silence);
    this.worker?.terminate();
    this.abandon?.(cause);
  }

  private launch(url: string): void {
    this.worker = spawn(url);
    this.remote = wrap(this.worker);
    this.worker.addEventListener("message", ({ data }) => data.signal && this.onSignal(data));
    this.worker.addEventListener("error", async (event) => {
      event.preventDefault();
      this.die(
        event.message
          ? new Error(`The worker crashed: ${event.message}`)
          : await importFailure(url),
      );
    });
  }

  private onSignal(signal: Signal): void {
    if (this.cause) return;
    if (signal.signal === "lock") {
      navigator.locks.request(signal.name, () => this.die(new Error("The worker was stopped.")));
      return;
    }
    if (signal.signal === "loading")
      this.expectAnswer(signal.fraction > 0.8 ? BOOT_LIMIT_MS : undefined);
    else clearTimeout(this.silence);
    this.events.onSignal(signal);
  }

  private expectAnswer(limit = SILENCE_LIMIT_MS): void {
    clearTimeout(this.silence);
    const cause = "The worker has stopped answering, or its download has stalled.";
    this.silence = setTimeout(() => this.die(new Error(cause)), limit);
  }

  private die(cause: Error): void {
    if (this.cause) return;
    this.end(cause);
    this.events.onDeath(cause);
  }

  /** A call to a dead worker would never settle. One that throws leaves it in an unknown state. */
  private watched<Value>(work: () => Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.cause) return reject(this.cause);
      this.abandon = reject;
      this.expectAnswer();
      work().then(
        (value) => {
          clearTimeout(this.silence);
          resolve(value);
        },
        (error) => this.die(error instanceof Error ? error : new Error(String(error))),
      );
    });
  }
}
