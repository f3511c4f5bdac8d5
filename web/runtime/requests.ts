/**
 * The one way to ask a backend for anything, and to know how that is going. A request is either
 * standing (`want` and `ask` keep a reply up with a changing state) or made once (`run`).
 */
import type { ReactiveController, ReactiveControllerHost } from "lit";
import type { Sample } from "../data/sample.ts";
import { type Backend, Dropped, notRunning, Refusal } from "./backend.ts";
import { fingerprint } from "./held-arrays.ts";
import { atNextRetry, retryAll } from "./retry.ts";

export interface Request<State = object> {
  view: string;
  state: State;
  /** The view takes a `progress` callback. */
  reportsProgress?: boolean;
}

/** A reply, beside the fields of the state that it answers. Equal states have equal keys. */
export type Shown<Reply, State = { sample: Sample }> = State & { reply: Reply; key: string };

/** Something to tell the user, and what they can do about it. */
export interface Problem {
  message: string;
  retry?: () => void;
}

/** A failure that may pass, such as a download's. Any Retry on the page calls `again`. */
export function retryable(message: string, again: () => void): Problem {
  atNextRetry(again);
  return { message, retry: retryAll };
}

/** Work in progress, as the user sees it. */
export interface Task {
  label: string;
  progress?: number;
  cancel(): void;
}

/** What `run` lends to its work. Both throw once that has been cancelled or overtaken. */
export interface Tools {
  call<Reply>(request: Request): Promise<Reply>;
  onProgress(fraction: number): void;
}

type Wanted<State> = Request<State> & { key: string };
type Host = Pick<ReactiveControllerHost, "addController" | "requestUpdate">;

const PATIENCE_MS = 300;
/** Progress is drawn in steps no finer than this. */
const PROGRESS_STEP = 0.01;

export class RequestController<Reply = never, State extends object = { sample: Sample }>
  implements ReactiveController
{
  /** The latest reply. During a drag it may be a step behind the state: see `current`. */
  shown?: Shown<Reply, State>;
  /** What the view has handed over of the wanted state, until its reply comes. It outlasts Cancel. */
  partial?: Shown<unknown, State>;
  /** Why the wanted state has no reply: Python refused it, or the user cancelled. */
  refusal?: Problem;
  /** The backend has delivered a reply. */
  live = false;
  /** How far the standing request has come, if its view reports that. */
  progress?: number;
  /** The backend has been silent for long enough to say so. Most replies come within a frame. */
  overdue = false;
  /** What `run` is at work on. */
  task?: Task;

  private backend?: Backend;
  private connected = false;
  private unwatch?: () => void;
  private wanted?: Wanted<State>;
  private asked?: { wanted: Wanted<State>; settled: boolean };
  private patience?: ReturnType<typeof setTimeout>;

  /** `backendOf` may give another backend later, which is then asked afresh. */
  constructor(
    private readonly host: Host,
    private readonly backendOf: () => Backend,
  ) {
    host.addController(this);
  }

  /** `shown` answers the wanted state. */
  get current(): boolean {
    return !!this.shown && this.shown.key === this.wanted?.key;
  }

  /** The backend is at work, and the wanted state has no reply yet. */
  get pending(): boolean {
    return this.asked?.settled === false && !this.current && !this.refusal;
  }

  /** Why the backend is not running, if it has failed. */
  get failure(): Problem | undefined {
    const backend = this.backendOf();
    if (!backend.failure) return undefined;
    const retry = (): void => {
      backend.start();
      retryAll();
    };
    return { message: notRunning(backend.failure), retry };
  }

  /** Say which state matters now. `preview` may find a stored reply, until live ones are coming. */
  want(request: Request<State>, preview?: () => Reply | undefined): void {
    const backend = this.follow();
    const key = fingerprint([request.view, request.state]);
    if (key === this.wanted?.key) return;
    this.wanted = { ...request, key };
    this.refusal = this.partial = undefined;
    if (this.live && backend.phase === "ready") return;
    const reply = preview?.();
    if (reply !== undefined) this.shown = { ...request.state, reply, key };
  }

  /** Ask about the wanted state, unless that has been done. */
  async ask(): Promise<void> {
    const backend = this.follow();
    const { wanted } = this;
    if (!wanted || wanted === this.asked?.wanted || backend.phase === "failed") return;
    const asked = { wanted, settled: false };
    this.asked = asked;
    this.patience ??= this.startPatience();
    const { view, state, key, reportsProgress } = wanted;
    const report = (done: number, partial?: unknown): void => {
      this.showProgress(this, done);
      if (partial === undefined || asked !== this.asked || key !== this.wanted?.key) return;
      this.partial = { ...state, reply: partial, key };
      this.host.requestUpdate();
    };
    const onProgress = reportsProgress ? report : undefined;
    try {
      const reply = await backend.call<Reply>(this, { view, state, onProgress });
      if (backend !== this.backend) return;
      this.live = true;
      // The reply to an earlier state is better than none, but not than a preview of this one.
      if (key === this.wanted?.key || !this.current) this.shown = { ...state, reply, key };
      if (this.current) this.partial = undefined;
    } catch (error) {
      if (asked !== this.asked) return;
      if (!(error instanceof Refusal)) this.asked = undefined;
      else if (wanted === this.wanted) this.refusal = { message: error.message };
    }
    asked.settled = true;
    this.endPatience();
    if (this.pending) this.patience = this.startPatience();
    this.host.requestUpdate();
  }

  /** The work's value, or undefined if it was cancelled or a later `run` overtook it. */
  async run<Value>(
    label: string,
    work: (tools: Tools) => Promise<Value>,
  ): Promise<Value | undefined> {
    const backend = this.follow();
    if (this.task) backend.abandon(this.task);
    const task: Task = {
      label,
      cancel: () => {
        backend.cancel(task);
        this.endTask(task);
      },
    };
    const report = (done: number): void => this.showProgress(task, done);
    const onProgress = (done: number): void => {
      if (task !== this.task) throw new Dropped();
      report(done);
    };
    const call = async <Answer>({ view, state, reportsProgress }: Request): Promise<Answer> => {
      if (task !== this.task) throw new Dropped();
      return backend.call(task, { view, state, onProgress: reportsProgress ? report : undefined });
    };
    this.task = task;
    this.host.requestUpdate();
    try {
      const value = await work({ call, onProgress });
      return task === this.task ? value : undefined;
    } catch (error) {
      if (task === this.task) throw error;
      return undefined;
    } finally {
      backend.release(task);
      this.endTask(task);
    }
  }

  /** Stop work on the wanted state, until the user retries or the state changes. */
  cancel(): void {
    this.backend?.cancel(this);
    this.asked = this.wanted && { wanted: this.wanted, settled: true };
    this.endPatience();
    this.refusal = { message: "The computation was cancelled.", retry: () => this.resume() };
    this.host.requestUpdate();
  }

  /** Let `ask` ask again. */
  resume(): void {
    this.asked = this.refusal = undefined;
    this.host.requestUpdate();
  }

  /** Give up on a state that has gone, before its successor is known. */
  abandon(): void {
    this.backend?.abandon(this);
    this.endPatience();
    this.asked = this.refusal = this.partial = undefined;
  }

  /** Give up, and free what the backend holds, when there will be no request for a while. */
  release(): void {
    this.backend?.release(this);
    if (!this.asked?.settled || !this.current) this.asked = undefined;
    this.endPatience();
  }

  hostConnected(): void {
    this.connected = true;
    this.follow();
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.connected = false;
    this.leave();
  }

  /** The backend to use now. What an unrelated one answered stays on show, but is out of date. */
  private follow(): Backend {
    const backend = this.backendOf();
    if (this.backend && backend !== this.backend) {
      const agree = backend.standsInFor === this.backend || this.backend.standsInFor === backend;
      this.leave();
      this.refusal = undefined;
      if (!agree) {
        this.asked = this.partial = undefined;
        this.shown &&= { ...this.shown, key: "" };
      }
    }
    this.backend = backend;
    if (this.connected) this.unwatch ??= backend.watch(() => this.host.requestUpdate());
    return backend;
  }

  private leave(): void {
    this.unwatch?.();
    this.unwatch = undefined;
    this.release();
  }

  private showProgress(of: { progress?: number }, done: number): void {
    if (Math.abs(done - (of.progress ?? 0)) < PROGRESS_STEP) return;
    of.progress = done;
    this.host.requestUpdate();
  }

  private endTask(task: Task): void {
    if (task !== this.task) return;
    this.task = undefined;
    this.host.requestUpdate();
  }

  private startPatience(): ReturnType<typeof setTimeout> {
    return setTimeout(() => {
      this.overdue = true;
      this.host.requestUpdate();
    }, PATIENCE_MS);
  }

  private endPatience(): void {
    clearTimeout(this.patience);
    this.patience = this.progress = undefined;
    this.overdue = false;
  }
}
