/** Python in a worker, behind a queue in which each caller's latest job wins. */

import site from "fitscope:site";
import { type Backend, Dropped, type Job, Refusal } from "./backend.ts";
import { unpacked } from "./bridge.ts";
import { HeldArrays } from "./held-arrays.ts";
import { atNextRetry } from "./retry.ts";
import { Session } from "./session.ts";

/** How long a job that nobody wants may take in all. Beyond this, a restart is likely quicker. */
const UNWANTED_LIMIT_MS = 3000;

interface Ticket extends Job {
  caller: object;
  /** A job that is both of these is ended. */
  unwanted?: boolean;
  long?: boolean;
  timer?: ReturnType<typeof setTimeout>;
  resolve(reply: never): void;
  reject(error: unknown): void;
}

interface Setup {
  /** The worker's file. By default it is the one that holds Pyodide. */
  script?: string;
  /** Past this many bytes, Python raises MemoryError. */
  memoryLimit?: number;
  standsInFor?: Backend;
}

export class WorkerBackend implements Backend {
  phase: Backend["phase"] = "off";
  loaded = 0;
  failure?: Error;
  readonly standsInFor?: Backend;

  private session?: Session;
  private arrays = new HeldArrays();
  private readonly waiting = new Map<object, Ticket>();
  private running?: Ticket;
  private retiring = false;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly setup: Setup = {}) {
    this.standsInFor = setup.standsInFor;
  }

  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  start(): void {
    if (this.session) return;
    // A damaged file may be in the browser's cache for good, so a retry goes round that.
    const cache = this.phase === "failed" ? "reload" : "default";
    const { script = site.worker, memoryLimit } = this.setup;
    const session = new Session(script, cache, memoryLimit, {
      onSignal: (signal) => {
        if (signal.signal === "loading") this.report("loading", signal.fraction);
        if (signal.signal !== "working") return;
        this.report("ready", 1);
        if (!this.running) return;
        const { fraction, partial } = signal;
        if (fraction === undefined) this.time(this.running);
        else this.running.onProgress?.(fraction, partial && unpacked(partial));
      },
      onDeath: (cause) => this.fail(cause),
    });
    this.session = session;
    this.arrays = new HeldArrays();
    this.failure = undefined;
    this.report("loading", 0);
    session.ready.then(
      () => {
        this.report("ready", 1);
        this.dispatch();
      },
      () => {}, // onDeath has reported it.
    );
  }

  call<Reply>(caller: object, job: Job): Promise<Reply> {
    return new Promise((resolve, reject) => {
      // A job that replaces a waiting one keeps its place in the queue.
      this.waiting.get(caller)?.reject(new Dropped());
      this.waiting.set(caller, { ...job, caller, resolve, reject });
      this.markUnwanted(caller);
      this.start();
      this.dispatch();
    });
  }

  /** If the job has begun, this costs a restart. */
  cancel(caller: object): void {
    this.drop(caller);
    if (this.running?.caller === caller) this.end();
  }

  /** End the worker and whatever it is running. Later calls get a new interpreter. */
  end(): void {
    this.session?.end(new Dropped());
    this.session = this.running = undefined;
    this.report("off", 0);
    if (this.waiting.size) this.start();
  }

  /** End it between two jobs. Those that are waiting are dropped, for their callers to take elsewhere. */
  retire(): void {
    this.retiring = !!this.running;
    if (this.retiring) return;
    for (const caller of this.waiting.keys()) this.drop(caller);
    this.failure = undefined;
    this.end();
  }

  abandon(caller: object): void {
    this.drop(caller);
    this.markUnwanted(caller);
  }

  release(caller: object): void {
    this.abandon(caller);
    if (!this.arrays.forget(caller) || this.phase !== "ready") return;
    this.call(this, { view: "nothing", state: {} }).catch(() => {});
  }

  /** The clock starts when Python does, after any download that the job needed. */
  private time(ticket: Ticket): void {
    ticket.timer = setTimeout(() => {
      ticket.long = true;
      if (ticket.unwanted && ticket === this.running) this.end();
    }, UNWANTED_LIMIT_MS);
  }

  private markUnwanted(caller: object): void {
    if (this.running?.caller !== caller) return;
    this.running.unwanted = true;
    if (this.running.long) this.end();
  }

  private drop(caller: object): void {
    this.waiting.get(caller)?.reject(new Dropped());
    this.waiting.delete(caller);
  }

  private async dispatch(): Promise<void> {
    const [ticket] = this.waiting.values();
    if (!ticket || this.running || !this.session || this.phase !== "ready") return;
    this.waiting.delete(ticket.caller);
    this.running = ticket;
    try {
      const request = this.arrays.request(ticket.caller, ticket.view, ticket.state);
      const packed = await this.session.call(request, !!ticket.onProgress);
      const { value, refusal } = unpacked<{ value: never; refusal?: string }>(packed);
      if (refusal === undefined) ticket.resolve(value);
      else ticket.reject(new Refusal(refusal));
    } catch (error) {
      ticket.reject(error);
    }
    clearTimeout(ticket.timer);
    if (this.running === ticket) this.running = undefined;
    if (this.retiring) this.retire();
    this.dispatch();
  }

  private fail(cause: Error): void {
    this.session = this.running = undefined;
    this.failure = cause;
    for (const ticket of this.waiting.values()) ticket.reject(cause);
    this.waiting.clear();
    atNextRetry(() => this.phase === "failed" && this.start());
    this.report("failed", 0);
  }

  private report(phase: Backend["phase"], loaded: number): void {
    if (phase === this.phase && loaded === this.loaded) return;
    this.phase = phase;
    this.loaded = loaded;
    for (const listener of this.listeners) listener();
  }
}

/** The page's worker, which all widgets share. Code that a reader typed gets its own. */
export const pageBackend: Backend = new WorkerBackend();
