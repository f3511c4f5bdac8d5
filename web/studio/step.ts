/** One of the studio's computations, and how its result may be shown. */
import type { ReactiveElement } from "lit";
import { python } from "../runtime/client.ts";
import { CANCELLED, Computation, type Shown } from "../runtime/computation.ts";
import type { Problem } from "../widgets/controls/notice.ts";

/** Past this, restarting Python is likely to be quicker than waiting for a result nobody wants. */
const WORTH_A_RESTART_MS = 3000;

export interface Outcome<Reply> {
  /** Absent if there is a problem. It answers an earlier state unless `current`. */
  shown?: Shown<Reply>;
  current: boolean;
  problem?: Problem;
}

export class Step<Reply> extends Computation<Reply> {
  /** The requests that Python has not answered yet, with the time of each. */
  private readonly flights = new Map<Promise<unknown>, number>();

  constructor(private readonly owner: ReactiveElement) {
    super(owner);
  }

  /** Python is at work for it. A step that nobody is looking at may be out of date and idle. */
  get busy(): boolean {
    return this.pending && this.flights.size > 0;
  }

  /** Asks Python, if it has not been asked this already. */
  go(reportsProgress = false): void {
    let wasSent = false;
    const flight: Promise<unknown> = this.ask(reportsProgress).then(() => {
      this.flights.delete(flight);
      if (wasSent) this.owner.requestUpdate();
    });
    this.flights.set(flight, performance.now());
    // With nothing to ask, the flight has landed before this runs.
    queueMicrotask(() => (wasSent = true));
  }

  /** Gives up on a state that has gone. Work on it is stopped if it turns out to be long. */
  abandon(): void {
    this.resume();
    const [since] = this.flights.values();
    if (since === undefined || python.phase !== "ready") return;
    const stop = (): void => {
      this.cancel();
      this.resume();
    };
    const timer = setTimeout(stop, since + WORTH_A_RESTART_MS - performance.now());
    Promise.all(this.flights.keys()).then(() => clearTimeout(timer));
  }

  /** `upToDate` is whether the state that it was last given is still the studio's. */
  outcome(upToDate: boolean): Outcome<Reply> {
    const { refusal, shown } = this;
    if (upToDate && this.current) return { shown, current: true };
    if (python.failure) {
      const message = `Python is not running. ${python.failure.message}`;
      return { current: false, problem: { message, retry: () => python.start() } };
    }
    if (!upToDate || !refusal) return { shown, current: false };
    const retry = refusal === CANCELLED ? () => this.resume() : undefined;
    return { current: false, problem: { message: refusal, retry } };
  }
}
