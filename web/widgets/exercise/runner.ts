/** Runs the reader's code. Each run has a new interpreter, so none can affect the next. */

import { nothing, type ReactiveControllerHost, type TemplateResult } from "lit";
import type { Report } from "../../data/replies/practice/grade.ts";
import { notRunning } from "../../runtime/backend.ts";
import { type Problem, RequestController, retryable } from "../../runtime/requests.ts";
import { WorkerBackend } from "../../runtime/worker-backend.ts";
import type { Status } from "../base/kind.ts";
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
  private readonly worker = new WorkerBackend({ memoryLimit: MEMORY_LIMIT });
  private readonly requests: RequestController;
  private interpreter: "none" | "loading" | "fresh" | "used" = "none";
  private job?: { request: Request; finish(ending: Ending): void };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: Pick<ReactiveControllerHost, "addController" | "requestUpdate">,
  ) {
    this.requests = new RequestController(host, () => this.worker);
    this.worker.watch(() => {
      // A browser short of memory may end an idle worker.
      if (this.worker.phase === "failed" && this.interpreter === "fresh") this.discard();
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
      const ready = await this.requests.run("Starting Python", async ({ call }) => {
        await call({ view: "practice.ready", state: {} });
        return true;
      });
      if (!ready) return;
      this.interpreter = "fresh";
      this.status = "live";
      this.begin();
    } catch (error) {
      this.interpreter = "none";
      this.job = undefined;
      this.problem = retryable(notRunning(error as Error), () => this.retry());
    }
    this.host.requestUpdate();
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
    const { loaded } = this.worker;
    return this.status === "loading" && loaded < 1
      ? progressNotice("Downloading Python", loaded)
      : progressNotice("Starting Python");
  }

  private retry(): void {
    this.problem = undefined;
    this.warm();
    this.host.requestUpdate();
  }

  private async begin(): Promise<void> {
    const { job } = this;
    if (!job || this.interpreter !== "fresh") return;
    this.interpreter = "used";
    const limit = 1000 * (job.request.seconds + GRACE_SECONDS);
    this.timer = setTimeout(() => this.end({ outcome: "timed-out" }), limit);
    const ending = await this.requests
      .run("Running", ({ call }) => call<Report>({ view: "practice.grade", state: job.request }))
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
    this.host.requestUpdate();
  }

  private discard(): void {
    this.interpreter = "none";
    this.requests.task?.cancel();
    this.worker.end();
  }
}
