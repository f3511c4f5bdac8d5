/**
 * MicroPython, which fits a straight line for a thirtieth of Pyodide's download. It serves only
 * while Pyodide is not there, and gives the same answers.
 */
import site from "fitscope:site";
import type { Sample } from "../data/sample.ts";
import type { Backend } from "./backend.ts";
import { pageBackend, WorkerBackend } from "./worker-backend.ts";

/** Its loops take about half a frame for this many points. */
const MOST_POINTS = 1000;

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

/** A point in a group is fitted twice. */
export const isSmall = ({ y, group }: Sample): boolean => y.length * (group ? 2 : 1) <= MOST_POINTS;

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
