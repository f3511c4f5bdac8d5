/** Something that the user has asked for once, such as reading a file. The latest one wins. */
import type { ReactiveElement } from "lit";
import { Dropped, python } from "../runtime/client.ts";

/** What the dock shows of work in progress. */
export interface Activity {
  label: string;
  progress?: number;
  cancel(): void;
}

export interface Tools {
  call<Reply>(view: string, state: object): Promise<Reply>;
  /** Throws once the task has been cancelled. */
  onProgress(done: number): void;
}

export class Task {
  activity?: Activity;

  constructor(private readonly host: ReactiveElement) {}

  /** The job's value, or undefined if it was cancelled or overtaken. */
  async run<Value>(
    label: string,
    job: (tools: Tools) => Promise<Value>,
  ): Promise<Value | undefined> {
    this.activity?.cancel();
    const activity: Activity = {
      label,
      cancel: () => {
        python.cancel(activity);
        this.show(undefined);
      },
    };
    const isLive = (): boolean => this.activity === activity;
    const report = (done: number): void => {
      if (done - (activity.progress ?? 0) < 0.01) return;
      activity.progress = done;
      this.host.requestUpdate();
    };
    const onProgress = (done: number): void => {
      if (!isLive()) throw new Dropped();
      report(done);
    };
    const call = async <Reply>(view: string, state: object): Promise<Reply> => {
      onProgress(0);
      return python.call(activity, { view: `studio.${view}`, state, onProgress: report });
    };
    this.show(activity);
    try {
      const value = await job({ call, onProgress });
      return isLive() ? value : undefined;
    } catch (error) {
      if (isLive()) throw error;
      return undefined;
    } finally {
      python.release(activity);
      if (isLive()) this.show(undefined);
    }
  }

  private show(activity?: Activity): void {
    this.activity = activity;
    this.host.requestUpdate();
  }
}
