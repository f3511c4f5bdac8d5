/** The life of one worker. However it ends, every call to it ends too, with the cause. */
import { type Remote, transfer, wrap } from "comlink";
import { BYTES_A_TURN, copyInTurns } from "../data/turns.ts";
import type { Packed, Request } from "./bridge.ts";
import { assetUrl } from "./download.ts";
import { downloadScript, scriptFailure } from "./scripts.ts";
import type { Signal, WorkerApi } from "./serve.ts";
import { SILENCE_SECONDS, stalled, Watchdog } from "./watchdog.ts";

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

/** A message is copied at one go, but arrays that have been copied already can be moved. */
async function movable(request: Request): Promise<Request> {
  const hold: Request["hold"] = new Map();
  for (const [key, array] of request.hold) hold.set(key, await copyInTurns(array));
  const buffers = [...hold.values()].map(({ buffer }) => buffer);
  return transfer({ ...request, hold }, buffers);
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
  /** The file that the worker, or its start, was last waiting for. */
  private awaited?: string;
  /** It runs except while Python is at work, which the reader can see and cancel. */
  private readonly watchdog = new Watchdog(() => this.die(this.silence()));

  constructor(
    script: string,
    cache: RequestCache,
    memoryLimit: number | undefined,
    private readonly events: SessionEvents,
  ) {
    this.awaited = script;
    this.ready = this.watched(async () => {
      const url = assetUrl(script);
      // A worker's script cannot be told to go round the cache, so on a retry a download goes ahead.
      if (cache === "reload") await downloadScript(url, { cache });
      if (this.cause) return;
      this.launch(url);
      await this.remote.start(cache, memoryLimit);
    });
  }

  call(request: Request, reportsProgress: boolean): Promise<Packed> {
    const bytes = [...request.hold.values()].reduce((sum, array) => sum + array.byteLength, 0);
    return this.watched(async () =>
      this.remote.call(bytes > BYTES_A_TURN ? await movable(request) : request, reportsProgress),
    );
  }

  /** End it on purpose. Nothing else can interrupt Python on a page without special headers. */
  end(cause: Error): void {
    this.cause ??= cause;
    this.watchdog.stop();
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
          : await scriptFailure(url),
      );
    });
  }

  private onSignal(signal: Signal): void {
    if (this.cause) return;
    if (signal.signal === "lock") {
      navigator.locks.request(signal.name, () => this.die(new Error("The worker was stopped.")));
      return;
    }
    if (signal.signal === "loading") {
      this.awaited = signal.awaited;
      this.watchdog.reset();
    } else this.watchdog.stop();
    this.events.onSignal(signal);
  }

  private silence(): Error {
    if (this.awaited) return stalled(assetUrl(this.awaited));
    return new Error(`The worker has not answered for ${SILENCE_SECONDS} seconds.`);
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
      this.watchdog.reset();
      work().then(
        (value) => {
          this.watchdog.stop();
          resolve(value);
        },
        (error) => this.die(error instanceof Error ? error : new Error(String(error))),
      );
    });
  }
}
