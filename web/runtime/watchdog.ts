/** Ends a wait that has fallen silent. */

export const SILENCE_SECONDS = 25;

/**
 * It counts its own ticks and never reads a clock. A page that is suspended, as in a phone's
 * pocket, gets no ticks, so that time is not held against a download that was suspended with it.
 */
export class Watchdog {
  private ticker?: ReturnType<typeof setInterval>;

  constructor(private readonly onSilence: () => void) {}

  /** Start counting, or start again after a sign of life. */
  reset(): void {
    this.stop();
    let seconds = 0;
    this.ticker = setInterval(() => {
      seconds += 1;
      if (seconds < SILENCE_SECONDS) return;
      this.stop();
      this.onSilence();
    }, 1000);
  }

  stop(): void {
    clearInterval(this.ticker);
  }
}

export const stalled = (file: string): Error =>
  new Error(`The download of ${file} has stalled: nothing came for ${SILENCE_SECONDS} seconds.`);

/** The value of `work`, unless that falls silent. It is given a function to call at each sign of life. */
export function unlessStalled<Value>(
  file: string,
  work: (onLife: () => void) => Promise<Value>,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const watchdog = new Watchdog(() => reject(stalled(file)));
    watchdog.reset();
    work(() => watchdog.reset())
      .then(resolve, reject)
      .finally(() => watchdog.stop());
  });
}
