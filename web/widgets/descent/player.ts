/** Plays a run. It asks for frames only while it is playing and can be seen. */
import type { DescentWidget } from "./element.ts";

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

  constructor(private readonly widget: DescentWidget) {}

  get last(): number {
    return (this.widget.shown?.reply.losses.length ?? 1) - 1;
  }

  play(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.goTo(this.last);
      return;
    }
    if (this.widget.position === this.last) this.widget.step = 0;
    this.setPlaying(true);
  }

  pause(): void {
    this.setPlaying(false);
  }

  goTo(step: number): void {
    this.pause();
    this.widget.step = Math.min(Math.max(step, 0), this.last);
  }

  connect(): void {
    this.observer.observe(this.widget);
  }

  disconnect(): void {
    this.observer.disconnect();
    this.pause();
  }

  private setPlaying(playing: boolean): void {
    if (playing === this.playing) return;
    this.playing = playing;
    this.widget.requestUpdate();
    this.schedule();
  }

  private schedule(): void {
    if (this.frame) cancelAnimationFrame(this.frame);
    if (!this.playing || !this.visible) return;
    let [before, owed] = [performance.now(), 0];
    const advance = (now: number): void => {
      const { position } = this.widget;
      owed += (Math.min(Math.max(now - before, 0), LONGEST_FRAME_MS) / 1000) * pace(position);
      before = now;
      const step = position + Math.floor(owed);
      owed %= 1;
      if (step >= this.last) {
        this.goTo(this.last);
        return;
      }
      if (step > position) this.widget.step = step;
      this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }
}
