/** Plays a run. It asks for frames only while it is playing and can be seen. */

/** The run that a player moves through. */
interface Timeline {
  /** What must be in sight for play to go on. */
  element: Element;
  step(): number;
  last(): number;
  show(step: number): void;
  requestUpdate(): void;
}

/** In steps a second. The first steps are the large ones, so play starts slowly and gathers pace. */
const pace = (step: number): number => 2.5 + 0.45 * step;
const LONGEST_FRAME_MS = 100;

export class Player {
  playing = false;
  private visible = false;
  private frame?: number;
  private readonly observer = new IntersectionObserver((entries) => {
    this.visible = entries[entries.length - 1].isIntersecting;
    this.schedule();
  });

  constructor(private readonly timeline: Timeline) {}

  get last(): number {
    return this.timeline.last();
  }

  play(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.goTo(this.last);
      return;
    }
    if (this.timeline.step() === this.last) this.timeline.show(0);
    this.setPlaying(true);
  }

  pause(): void {
    this.setPlaying(false);
  }

  goTo(step: number): void {
    this.pause();
    this.timeline.show(Math.min(Math.max(step, 0), this.last));
  }

  connect(): void {
    this.observer.observe(this.timeline.element);
  }

  disconnect(): void {
    this.observer.disconnect();
    this.pause();
  }

  private setPlaying(playing: boolean): void {
    if (playing === this.playing) return;
    this.playing = playing;
    this.timeline.requestUpdate();
    this.schedule();
  }

  private schedule(): void {
    if (this.frame) cancelAnimationFrame(this.frame);
    if (!this.playing || !this.visible) return;
    let [before, owed] = [performance.now(), 0];
    const advance = (now: number): void => {
      const position = this.timeline.step();
      owed += (Math.min(Math.max(now - before, 0), LONGEST_FRAME_MS) / 1000) * pace(position);
      before = now;
      const step = position + Math.floor(owed);
      owed %= 1;
      if (step >= this.last) {
        this.goTo(this.last);
        return;
      }
      if (step > position) this.timeline.show(step);
      this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }
}
