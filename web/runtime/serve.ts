/** What a worker does whichever interpreter it holds: it takes calls, and gives signs of life. */
import { expose, transfer } from "comlink";
import type { OnProgress, Packed, Request } from "./bridge.ts";
import type { Progress } from "./runtime-files.ts";

/** Signs of life, which go beside comlink's messages because they arrive in mid-call. */
export type Signal =
  | { signal: "lock"; name: string }
  | ({ signal: "loading" } & Progress)
  | { signal: "working"; fraction?: number; partial?: Packed };

export interface WorkerApi {
  start(cache: RequestCache, memoryLimit?: number): Promise<void>;
  call(request: Request, reportsProgress: boolean): Promise<Packed>;
}

const PROGRESS_EVERY_MS = 100;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

const buffersOf = ([, ...arrays]: Packed): Transferable[] => [
  ...new Set(arrays.map((array) => array.buffer)),
];

export const signal = (message: Signal): void => self.postMessage(message);
export const onLoading = (progress: Progress): void => signal({ signal: "loading", ...progress });

/** For one call. Each message costs the page a rendering, so they are spaced out. */
export function progressSender(): OnProgress {
  let last = Number.NEGATIVE_INFINITY;
  return (fraction, partial) => {
    if (!partial && performance.now() - last < PROGRESS_EVERY_MS) return;
    last = performance.now();
    const message: Signal = { signal: "working", fraction, partial };
    self.postMessage(message, { transfer: partial && buffersOf(partial) });
  };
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

export function serve({ start, call }: WorkerApi): void {
  // A worker that is killed raises no event, but it does let go of its locks.
  const name = `fitscope-${Math.random()}`;
  navigator.locks
    ?.request(name, () => new Promise(() => signal({ signal: "lock", name })))
    .catch(() => {}); // A sandboxed frame has no locks, and relies on the silence limit.

  expose({
    start(cache, memoryLimit) {
      requireWebAssembly();
      return start(cache, memoryLimit);
    },
    async call(request, reportsProgress) {
      const packed = await call(request, reportsProgress);
      return transfer(packed, buffersOf(packed));
    },
  } satisfies WorkerApi);
}
