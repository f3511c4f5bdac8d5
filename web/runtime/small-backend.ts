/**
 * MicroPython, which fits a straight line for a thirtieth of Pyodide's download. It serves only
 * while Pyodide is not there, and gives the same answers.
 */
import site from "fitscope:site";
import type { Sample } from "../data/sample.ts";
import type { Backend } from "./backend.ts";
import { pageBackend, WorkerBackend } from "./worker-backend.ts";

/** Its loops leave time to draw this many points within a frame. */
const MOST_QUICK_POINTS = 400;
/** Up to here it is slower than that, but far better than waiting for Pyodide. */
const MOST_POINTS = 2000;

const FIRST_FIT = {
  view: "fit",
  state: {
    sample: {
      names: ["x"],
      columns: [Float64Array.of(0, 1, 2)],
      response: "y",
      y: Float64Array.of(0, 2, 1),
    },
  },
};

export const smallBackend = new WorkerBackend({
  script: site.smallWorker,
  standsInFor: pageBackend,
});

export const isSmall = ({ y }: Sample): boolean => y.length <= MOST_POINTS;

/** Once the small interpreter is at work on a sample that slows it, send for Pyodide. */
export function relieve(backend: Backend, { y }: Sample): void {
  const isSlow = backend === smallBackend && y.length > MOST_QUICK_POINTS;
  if (isSlow && backend.phase === "ready" && pageBackend.phase === "off") pageBackend.start();
}

/** The backend to use now, for a job that either of them can do. */
export const quickestBackend = (): Backend =>
  smallBackend.phase === "off" && pageBackend.phase === "ready" ? pageBackend : smallBackend;

/**
 * Pyodide takes over once it has fitted a line. By then it has imported the view, and done the jobs
 * that it was started for, so a drag waits for neither.
 */
async function handOver(): Promise<void> {
  if (pageBackend.phase !== "ready" || smallBackend.phase === "off") return;
  const caller = {};
  await pageBackend.call(caller, FIRST_FIT).catch(() => {}); // Its other callers tell of a failure.
  pageBackend.release(caller);
  if (pageBackend.phase === "ready") smallBackend.retire();
}

pageBackend.watch(handOver);
