/** A thousand draws are computed at once, but shown arriving, so that they are seen to pile up. */

const DURATION_MS = 900;

export class Pour {
  /** How much of the pile to draw. */
  share = 1;
  /** The share that was on show already, while a pour is due or under way. */
  private from?: number;
  private start?: number;

  constructor(private readonly requestUpdate: () => void) {}

  /** Pour the next reply in. */
  expect(from: number): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.from = from;
    this.start = undefined;
  }

  cancel(): void {
    this.from = undefined;
    this.share = 1;
  }

  /** Call this before each drawing. `hasArrived` says that the reply on show is the one wanted. */
  advance(hasArrived: boolean): void {
    if (this.from === undefined || (!hasArrived && this.start === undefined)) return;
    this.start ??= performance.now();
    const time = Math.min((performance.now() - this.start) / DURATION_MS, 1);
    this.share = 1 - (1 - this.from) * (1 - time * time);
    if (time < 1) requestAnimationFrame(this.requestUpdate);
    else this.from = undefined;
  }
}
