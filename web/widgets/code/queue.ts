/**
 * The runs that readers have asked for. A page's cells share one interpreter, so they take turns,
 * and a run begins with any cells above that it builds on and that have yet to run as they stand.
 */
import { Dropped, notRunning } from "../../runtime/backend.ts";
import { type Problem, retryable } from "../../runtime/requests.ts";
import { Interpreter } from "../code-editor/interpreter.ts";
import type { Cell } from "./cell.ts";

interface Job {
  asker: Cell;
  /** The cell whose code is running now. */
  running?: Cell;
  /** Rejects with a Dropped once the reader has stopped it. */
  stopped: Promise<never>;
  stop(): void;
}

let jobs: Job[] = [];
let lastTurn: Promise<void> = Promise.resolve();
/** Those that are on the page. */
const attached = new Set<Cell>();

function refresh(): void {
  for (const { element } of attached) element.requestUpdate();
}

export const interpreter = new Interpreter("cells.ready", refresh);

const jobOf = (cell: Cell): Job | undefined =>
  jobs.find(({ asker, running }) => asker === cell || running === cell);

/** It is running, or else what it waits for: its own start, a cell above, or another cell's run. */
export type Activity = "running" | "starting" | "earlier" | "queued";

export function activityOf(cell: Cell): Activity | undefined {
  const job = jobOf(cell);
  if (!job) return undefined;
  if (job.running) return job.running === cell ? "running" : "earlier";
  return job === jobs[0] ? "starting" : "queued";
}

export function run(asker: Cell): void {
  if (jobOf(asker)) return;
  let stop!: () => void;
  const stopped = new Promise<never>((_, reject) => (stop = () => reject(new Dropped())));
  stopped.catch(() => {}); // It may be stopped before its turn, when nothing awaits this.
  const job = { asker, stopped, stop };
  jobs.push(job);
  asker.problem = asker.blockedBy = undefined;
  refresh();
  lastTurn = lastTurn.then(async () => {
    try {
      if (jobs.includes(job)) await work(job);
    } catch (error) {
      if (!(error instanceof Dropped)) asker.problem = problemFor(asker, error as Error);
    }
    drop(job);
  });
}

export function stop(cell: Cell): void {
  const job = jobOf(cell);
  if (!job) return;
  job.stop();
  // Only ending the interpreter stops Python. The job then ends with that result.
  if (!job.running) drop(job);
  if (job.running || (interpreter.phase === "loading" && !jobs.length)) interpreter.end();
}

export function attach(cell: Cell): void {
  attached.add(cell);
}

/** Once the last cell has gone, so has the interpreter. */
export function detach(cell: Cell): void {
  attached.delete(cell);
  stop(cell);
  if (!attached.size) interpreter.end();
}

function drop(job: Job): void {
  jobs = jobs.filter((other) => other !== job);
  refresh();
}

class NotRunning extends Error {}

function problemFor(cell: Cell, error: Error): Problem {
  if (!(error instanceof NotRunning)) return { message: error.message };
  const problem: Problem = retryable(error.message, () => cell.problem === problem && run(cell));
  return problem;
}

async function work(job: Job): Promise<void> {
  const { asker, stopped } = job;
  const cells = await Promise.race([stopped, asker.gather()]);
  await Promise.race([stopped, interpreter.start()]).catch((error) => {
    throw error instanceof Dropped ? error : new NotRunning(notRunning(error));
  });
  // The reader may go on dragging points, and the cells of one run must see the same.
  const data = cells.map(({ link }) => link.data);
  const first = Math.min(asker.firstDue(interpreter), cells.length - 1);
  for (const [place, cell] of [...cells.entries()].slice(first)) {
    if (cell.figureId && !data[place]) throw new Error("The figure's data is changing. Run again.");
    job.running = cell;
    refresh();
    const { outcome } = await cell.execute(interpreter, cells.slice(0, place), data[place]);
    if (outcome === "finished") continue;
    if (cell !== asker) asker.blockedBy = cell;
    return;
  }
}
