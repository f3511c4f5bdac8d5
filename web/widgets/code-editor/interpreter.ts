/** A Python of its own for code that a reader runs, so that no figure waits for it or is harmed. */
import type { TemplateResult } from "lit";
import { Dropped, type Job } from "../../runtime/backend.ts";
import { WorkerBackend } from "../../runtime/worker-backend.ts";
import { progressNotice } from "../controls/notice.ts";

const MEMORY_LIMIT = 512 * 2 ** 20;
/** The code stops itself on time, with a traceback. This is for code that never lets it. */
const GRACE_SECONDS = 2;

/** How a run ends without a report. Each of these costs the interpreter. */
export type Interruption = "stopped" | "timed-out" | "crashed";

export class Interpreter {
  phase: "none" | "loading" | "ready" = "none";
  /** It changes whenever all that earlier runs defined is lost. */
  generation = 0;
  hasDownloaded = false;
  private readonly worker = new WorkerBackend({ memoryLimit: MEMORY_LIMIT });
  private starting?: Promise<void>;

  /** Calling `readyView` loads all that a run needs. */
  constructor(
    private readonly readyView: string,
    private readonly onChange: () => void,
  ) {
    this.worker.watch(() => {
      // A browser short of memory may end an idle worker.
      if (this.worker.phase === "failed" && this.phase === "ready") this.end();
      onChange();
    });
  }

  /** Rejects with the cause of a failure, or with a Dropped if it is ended first. */
  start(): Promise<void> {
    this.starting ??= this.load();
    return this.starting;
  }

  /** It must be `ready`. */
  async run<Report extends object>(job: Job, seconds: number): Promise<Report | Interruption> {
    let ending: Interruption = "stopped";
    const endLate = (): void => {
      ending = "timed-out";
      this.end();
    };
    const timer = setTimeout(endLate, 1000 * (seconds + GRACE_SECONDS));
    try {
      return await this.worker.call<Report>(this, job);
    } catch (error) {
      if (error instanceof Dropped) return ending;
      this.end();
      return "crashed";
    } finally {
      clearTimeout(timer);
    }
  }

  /** Stop whatever it is doing, and give its memory back. */
  end(): void {
    this.forget();
    this.worker.cancel(this);
    this.worker.end();
  }

  progress(): TemplateResult {
    const { loaded } = this.worker;
    return !this.hasDownloaded && loaded < 1
      ? progressNotice("Downloading Python", loaded)
      : progressNotice("Starting Python");
  }

  private async load(): Promise<void> {
    this.phase = "loading";
    try {
      await this.worker.call(this, { view: this.readyView, state: {} });
    } catch (error) {
      if (!(error instanceof Dropped)) this.forget();
      throw error;
    }
    this.phase = "ready";
    this.hasDownloaded = true;
    this.onChange();
  }

  private forget(): void {
    this.phase = "none";
    this.starting = undefined;
    this.generation++;
  }
}
