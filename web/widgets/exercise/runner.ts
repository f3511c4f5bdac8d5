/** Runs the reader's code. Each run has a new interpreter, so none can affect the next. */
import { nothing, type TemplateResult } from "lit";
import type { Report } from "../../data/replies/practice/grade.ts";
import { Dropped, Python } from "../../runtime/client.ts";
import type { Status } from "../base/frame.ts";
import type { Problem } from "../controls/notice.ts";
import { progressNotice } from "../controls/notice.ts";
import type { Outcome } from "./result.ts";

const MEMORY_LIMIT = 512 * 2 ** 20;
/** The grader stops itself on time, with a traceback. This is for code that never lets it. */
const GRACE_SECONDS = 2;

export interface Request {
  name: string;
  code: string;
  submit: boolean;
  seed: number;
  seconds: number;
}

export interface Ending {
  outcome: Outcome;
  report?: Report;
}

export class Runner {
  status: Status = "preview";
  problem?: Problem;
  private readonly python = new Python(MEMORY_LIMIT);
  private interpreter: "none" | "loading" | "fresh" | "used" = "none";
  private job?: { request: Request; finish(ending: Ending): void };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly refresh: () => void) {
    this.python.addEventListener("change", () => {
      // A browser short of memory may end an idle worker.
      if (this.python.phase === "failed" && this.interpreter === "fresh") this.discard();
      refresh();
    });
  }

  get busy(): boolean {
    return !!this.job;
  }

  get running(): boolean {
    return this.interpreter === "used";
  }

  /** Have an interpreter ready. After a failure, that waits for the reader to try again. */
  async warm(): Promise<void> {
    if (this.interpreter !== "none" || this.problem) return;
    this.interpreter = "loading";
    if (this.status === "preview") this.status = "loading";
    try {
      await this.python.call(this, { view: "practice.ready", state: {} });
      this.interpreter = "fresh";
      this.status = "live";
      this.begin();
    } catch (error) {
      if (error instanceof Dropped) return;
      this.interpreter = "none";
      this.job = undefined;
      const message = `Python is not running. ${(error as Error).message}`;
      this.problem = { message, retry: () => this.retry() };
    }
    this.refresh();
  }

  run(request: Request, finish: (ending: Ending) => void): void {
    if (this.job) return;
    this.job = { request, finish };
    this.retry();
    this.begin();
  }

  stop(): void {
    this.end({ outcome: "stopped" });
  }

  /** Give the worker's memory back. */
  close(): void {
    this.stop();
    this.discard();
  }

  notice(): TemplateResult | typeof nothing {
    const awaited = this.busy || this.status === "loading";
    if (this.interpreter !== "loading" || !awaited) return nothing;
    const { loaded } = this.python;
    return this.status === "loading" && loaded < 1
      ? progressNotice("Downloading Python", loaded)
      : progressNotice("Starting Python");
  }

  private retry(): void {
    this.problem = undefined;
    this.warm();
    this.refresh();
  }

  private async begin(): Promise<void> {
    const { job } = this;
    if (!job || this.interpreter !== "fresh") return;
    this.interpreter = "used";
    const limit = 1000 * (job.request.seconds + GRACE_SECONDS);
    this.timer = setTimeout(() => this.end({ outcome: "timed-out" }), limit);
    const ending = await this.python
      .call<Report>(this, { view: "practice.grade", state: job.request })
      .then(
        (report): Ending => ({ outcome: "graded", report }),
        (): Ending => ({ outcome: "crashed" }),
      );
    if (job === this.job) this.end(ending);
  }

  private end(ending: Ending): void {
    const { job } = this;
    this.job = undefined;
    clearTimeout(this.timer);
    if (this.running) this.discard();
    job?.finish(ending);
    this.refresh();
  }

  private discard(): void {
    this.interpreter = "none";
    this.python.cancel(this);
    this.python.end();
  }
}
