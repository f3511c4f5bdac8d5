/** Keeps a widget's result up with its state, from a stored preview or from Python. */
import type { ReactiveController, ReactiveElement } from "lit";
import { type Preview, previewKey, type Sample } from "../data/sample.ts";
import { Dropped, python, Refusal } from "./client.ts";
import { fingerprint } from "./held-arrays.ts";

/** A reply, with the state that it answers. */
export interface Shown<Reply> {
  reply: Reply;
  sample: Sample;
  key: string;
}

interface Wanted {
  view: string;
  sample: Sample;
  options: object;
  key: string;
}

const PATIENCE_MS = 300;

export class Computation<Reply> implements ReactiveController {
  /** The latest reply. During a drag it may be a step behind the state: see `current`. */
  shown?: Shown<Reply>;
  refusal?: string;
  /** Python has delivered a result. */
  live = false;
  /** How far a long computation has come, for views that report it. */
  progress?: number;
  /** Python has been silent for long enough to say so. Most answers come within a frame. */
  overdue = false;
  private patience?: ReturnType<typeof setTimeout>;
  private wanted?: Wanted;
  private asked?: Wanted;
  private readonly onRuntimeChange = (): void => this.host.requestUpdate();

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get current(): boolean {
    return !!this.shown && this.shown.key === this.wanted?.key;
  }

  /** Python has been asked for something that is not on show yet. */
  get pending(): boolean {
    return !!this.asked && !this.current && !this.refusal;
  }

  want(view: string, sample: Sample, options: object, previews: Preview[] = []): void {
    const key = fingerprint({ sample, options });
    if (key === this.wanted?.key) return;
    this.wanted = { view, sample, options, key };
    this.refusal = undefined;
    if ((this.live && python.phase === "ready") || !previews.length) return;
    const name = previewKey(view, sample, options);
    const preview = previews.find((candidate) => candidate.key === name);
    if (preview) this.shown = { reply: preview.reply as Reply, sample, key };
  }

  /** Ask Python about the wanted state, unless it has been asked already. */
  async ask(reportsProgress: boolean): Promise<void> {
    const { wanted } = this;
    if (!wanted || wanted === this.asked || python.phase === "failed") return;
    this.asked = wanted;
    this.patience ??= this.startWaiting();
    const { view, sample, options, key } = wanted;
    const onProgress = (fraction: number): void => {
      this.progress = fraction;
      this.host.requestUpdate();
    };
    try {
      const state = { sample, ...options };
      const job = { view, state, ...(reportsProgress && { onProgress }) };
      const reply = await python.call<Reply>(this, job);
      this.live = true;
      if (key === this.wanted?.key || !this.current) this.shown = { reply, sample, key };
    } catch (error) {
      if (error instanceof Dropped || this.asked !== wanted) return;
      if (error instanceof Refusal)
        this.refusal = this.wanted === wanted ? error.message : undefined;
      else this.asked = undefined;
    }
    this.stopWaiting();
    if (this.pending) this.patience = this.startWaiting();
    this.host.requestUpdate();
  }

  private startWaiting(): ReturnType<typeof setTimeout> {
    return setTimeout(() => {
      this.overdue = true;
      this.host.requestUpdate();
    }, PATIENCE_MS);
  }

  private stopWaiting(): void {
    clearTimeout(this.patience);
    this.patience = this.progress = undefined;
    this.overdue = false;
  }

  /** Give up on the wanted state until `resume`, or until the state changes. */
  cancel(): void {
    python.cancel(this);
    this.stopWaiting();
    this.refusal = CANCELLED;
    this.host.requestUpdate();
  }

  resume(): void {
    this.asked = this.refusal = undefined;
    this.host.requestUpdate();
  }

  hostConnected(): void {
    python.addEventListener("change", this.onRuntimeChange);
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    python.removeEventListener("change", this.onRuntimeChange);
    python.release(this);
    this.stopWaiting();
    if (!this.current || !this.live) this.asked = undefined;
  }
}

export const CANCELLED = "The computation was cancelled.";
