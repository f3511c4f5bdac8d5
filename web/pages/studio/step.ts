/** One of the studio's computations, and how its result may be shown. */
import { python } from "../../runtime/client.ts";
import { CANCELLED, Computation, type Shown } from "../../widgets/shared/computation.ts";
import type { Problem } from "../../widgets/shared/data-source.ts";

/** Past this, restarting Python is likely to be quicker than waiting for a result nobody wants. */
const WORTH_A_RESTART_MS = 3000;

export interface Outcome<Reply> {
  /** Absent if there is a problem. It answers an earlier state unless `current`. */
  shown?: Shown<Reply>;
  current: boolean;
  problem?: Problem;
}

export class Step<Reply> extends Computation<Reply> {
  private since = 0;

  /** Asks Python, if it has not been asked this already. */
  go(reportsProgress = false): void {
    if (!this.pending) this.since = performance.now();
    this.ask(reportsProgress);
  }

  /** Stops work on a state that has gone, if that has taken long. */
  abandon(): void {
    if (this.pending && performance.now() - this.since > WORTH_A_RESTART_MS) this.cancel();
    this.resume();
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
