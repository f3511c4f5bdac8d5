/** The one client of the worker: a queue in which each caller's latest request wins. */

import { unpackReply } from "../data/wire.ts";
import { HeldArrays } from "./held-arrays.ts";
import { Session } from "./session.ts";

/** Python declined this state. The message is for the user, and the runtime is unharmed. */
export class Refusal extends Error {}

/** The request gave way to a newer one from the same caller, or was cancelled. */
export class Dropped extends Error {}

/** How long work that nobody wants any more may go on. Beyond this, a restart is quicker. */
const OVERTAKEN_LIMIT_MS = 3000;

export interface Job {
  /** A module under fitscope.views, such as "fit" or "studio.read". */
  view: string;
  /** The keyword arguments of its `view` function. Typed arrays arrive as NumPy arrays. */
  state: object;
  /** If given, the view also receives a `progress` callback. */
  onProgress?: (fraction: number) => void;
}

interface Ticket extends Job {
  caller: object;
  limit?: ReturnType<typeof setTimeout>;
  resolve(reply: never): void;
  reject(error: unknown): void;
}

/** Fires "change" whenever `phase`, `loaded` or `failure` does. */
export class Python extends EventTarget {
  phase: "off" | "loading" | "ready" | "failed" = "off";
  /** How much of the current download has arrived, from 0 to 1. */
  loaded = 0;
  failure?: Error;

  private session?: Session;
  private arrays = new HeldArrays();
  private readonly waiting = new Map<object, Ticket>();
  private running?: Ticket;

  /** Past `memoryLimit` bytes, Python raises MemoryError. */
  constructor(private readonly memoryLimit?: number) {
    super();
  }

  /** Start the runtime, or start it again after a failure. */
  start(): void {
    if (this.session) return;
    // A damaged file may be in the browser's cache for good, so a retry goes round that.
    const cache = this.phase === "failed" ? "reload" : "default";
    const session = new Session(cache, this.memoryLimit, {
      onSignal: (signal) => {
        if (signal.signal === "loading") this.report("loading", signal.fraction);
        if (signal.signal !== "working") return;
        this.report("ready", 1);
        if (signal.fraction !== undefined) this.running?.onProgress?.(signal.fraction);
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

  /** Rejects with a Refusal, a Dropped, or the cause of the runtime's failure. */
  call<Reply>(caller: object, job: Job): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.waiting.get(caller)?.reject(new Dropped());
      this.waiting.set(caller, { ...job, caller, resolve, reject });
      if (this.running?.caller === caller) this.limitOvertaken(this.running);
      this.start();
      this.dispatch();
    });
  }

  /** Stop a caller's work. If it has begun, that costs a restart; other callers lose nothing. */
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

  /** Free what the worker holds for a caller that has gone. */
  release(caller: object): void {
    this.drop(caller);
    if (!this.arrays.forget(caller) || this.phase !== "ready") return;
    this.call(this, { view: "nothing", state: {} }).catch(() => {});
  }

  private limitOvertaken(ticket: Ticket): void {
    ticket.limit ??= setTimeout(() => {
      if (this.running === ticket && this.phase === "ready") this.end();
    }, OVERTAKEN_LIMIT_MS);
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
      const [json, ...arrays] = await this.session.call(request, !!ticket.onProgress);
      const { value, refusal } = unpackReply<{ value: never; refusal?: string }>(json, arrays);
      if (refusal === undefined) ticket.resolve(value);
      else ticket.reject(new Refusal(refusal));
    } catch (error) {
      ticket.reject(error);
    }
    clearTimeout(ticket.limit);
    if (this.running === ticket) this.running = undefined;
    this.dispatch();
  }

  private fail(cause: Error): void {
    this.session = this.running = undefined;
    this.failure = cause;
    for (const ticket of this.waiting.values()) ticket.reject(cause);
    this.waiting.clear();
    this.report("failed", 0);
  }

  private report(phase: Python["phase"], loaded: number): void {
    if (phase === this.phase && loaded === this.loaded) return;
    this.phase = phase;
    this.loaded = loaded;
    this.dispatchEvent(new Event("change"));
  }
}

/** The page's runtime, which all widgets share. Code that a reader typed gets its own. */
export const python = new Python();
