/** Runs the reader's code. Each run has a new interpreter, so none can affect the next. */

import { nothing, type TemplateResult } from "lit";
import type { Report } from "../../data/replies/practice/grade.ts";
import { Dropped, notRunning } from "../../runtime/backend.ts";
import { type Problem, retryable } from "../../runtime/requests.ts";
import type { Status } from "../base/kind.ts";
import { Interpreter } from "../code-editor/interpreter.ts";
import type { Outcome } from "./result.ts";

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
  running = false;
  private readonly interpreter: Interpreter;
  private job?: { request: Request; finish(ending: Ending): void };

  constructor(private readonly refresh: () => void) {
    this.interpreter = new Interpreter("practice.ready", refresh);
  }

  get busy(): boolean {
    return !!this.job;
  }

  /** Have an interpreter ready. After a failure, that waits for the reader to try again. */
  async warm(): Promise<void> {
    if (this.interpreter.phase !== "none" || this.problem) return;
    if (this.status === "preview") this.status = "loading";
    try {
      await this.interpreter.start();
      this.status = "live";
      this.begin();
    } catch (error) {
      if (error instanceof Dropped) return;
      this.job = undefined;
      this.problem = retryable(notRunning(error as Error), () => this.retry());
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
    this.interpreter.end();
  }

  notice(): TemplateResult | typeof nothing {
    const awaited = this.busy || this.status === "loading";
    return awaited && this.interpreter.phase === "loading" ? this.interpreter.progress() : nothing;
  }

  private retry(): void {
    this.problem = undefined;
    this.warm();
    this.refresh();
  }

  private async begin(): Promise<void> {
    const { job, interpreter } = this;
    if (!job || this.running || interpreter.phase !== "ready") return;
    this.running = true;
    const state = job.request;
    const report = await interpreter.run<Report>({ view: "practice.grade", state }, state.seconds);
    if (job !== this.job) return;
    this.end(typeof report === "string" ? { outcome: report } : { outcome: "graded", report });
  }

  private end(ending: Ending): void {
    const { job } = this;
    this.job = undefined;
    if (this.running && this.interpreter.phase === "ready") this.interpreter.end();
    this.running = false;
    job?.finish(ending);
    this.refresh();
  }
}
