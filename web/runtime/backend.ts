/** Whatever runs Python's views: the page's worker, an exercise's own, or a stand-in for one. */

/** Python declined this state. The message is for the user, and the runtime is unharmed. */
export class Refusal extends Error {}

/** The job gave way to a newer one from the same caller, or was cancelled. */
export class Dropped extends Error {}

/** What to tell the user of a backend's `failure`. */
export const notRunning = ({ message }: Error): string => `Python is not running. ${message}`;

export interface Job {
  /** A module under fitscope.views, such as "fit" or "studio.read". */
  view: string;
  /** The keyword arguments of its `view` function. Typed arrays arrive as NumPy arrays. */
  state: object;
  /** If given, the view also receives a `progress` callback, to which it may pass a partial reply. */
  onProgress?: (fraction: number, partial?: unknown) => void;
}

/** A caller is any object. Each has at most one job waiting, and its latest wins. */
export interface Backend {
  readonly phase: "off" | "loading" | "ready" | "failed";
  /** How much of the current download has arrived, from 0 to 1. */
  readonly loaded: number;
  readonly failure?: Error;
  /** A backend that gives the same answers, so that a caller may move between them unnoticed. */
  readonly standsInFor?: Backend;
  /** Listen for changes to `phase`, `loaded` and `failure`, until the function that this returns is called. */
  watch(listener: () => void): () => void;
  /** Start, or start again after a failure. A call does this too. */
  start(): void;
  /** Rejects with a Refusal, a Dropped, or the backend's `failure`. */
  call<Reply>(caller: object, job: Job): Promise<Reply>;
  /** Stop a caller's job now, whatever that costs. Other callers lose nothing. */
  cancel(caller: object): void;
  /** Nobody wants a caller's job any more. If it has begun, it is stopped only if that pays. */
  abandon(caller: object): void;
  /** Abandon a caller's job, and free the arrays that are held for its next. */
  release(caller: object): void;
}

/** The same backend, with each job changed on its way there. */
export function rewriting(backend: Backend, rewrite: (job: Job) => Job): Backend {
  return {
    get phase() {
      return backend.phase;
    },
    get loaded() {
      return backend.loaded;
    },
    get failure() {
      return backend.failure;
    },
    watch: (listener) => backend.watch(listener),
    start: () => backend.start(),
    call: (caller, job) => backend.call(caller, rewrite(job)),
    cancel: (caller) => backend.cancel(caller),
    abandon: (caller) => backend.abandon(caller),
    release: (caller) => backend.release(caller),
  };
}
