/** Which of the page's sections are in sight, and bringing one into sight. */
import type { ReactiveController, ReactiveElement } from "lit";

/** Scrolls to the element with this id, and takes the keyboard there. */
export type Reveal = (id: string) => void;

const BEHIND_TOOLBAR = 56;

export class Viewport implements ReactiveController {
  private readonly inSight = new Set<Element>();
  private readonly watched = new Set<Element>();
  private anchor?: { grid: Element; top: number };
  private readonly observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.inSight.add(target);
        else this.inSight.delete(target);
      }
      this.host.requestUpdate();
    },
    { rootMargin: `-${BEHIND_TOOLBAR}px 0px 0px` },
  );

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  shows(id: string): boolean {
    return [...this.inSight].some((section) => section.id === id);
  }

  readonly reveal: Reveal = async (id) => {
    (await this.focus(id))?.scrollIntoView();
  };

  /** Goes to the start of work that has just been opened. */
  revealTitle(): void {
    scrollTo(0, 0);
    this.focus("title");
  }

  hostUpdate(): void {
    const grid = document.activeElement?.closest("studio-grid");
    this.anchor = grid ? { grid, top: grid.getBoundingClientRect().top } : undefined;
  }

  hostUpdated(): void {
    // An edit may make the results above it come or go, which must not move the cell being typed in.
    const { grid, top = 0 } = this.anchor ?? {};
    const shift = grid?.isConnected ? grid.getBoundingClientRect().top - top : 0;
    if (shift) scrollBy(0, shift);
    for (const section of this.watched) {
      if (section.isConnected) continue;
      this.observer.unobserve(section);
      this.watched.delete(section);
      this.inSight.delete(section);
    }
    for (const section of this.host.querySelectorAll("section")) {
      if (this.watched.has(section)) continue;
      this.observer.observe(section);
      this.watched.add(section);
    }
  }

  private async focus(id: string): Promise<HTMLElement | null> {
    this.host.requestUpdate();
    await this.host.updateComplete;
    const element = document.getElementById(id);
    element?.focus({ preventScroll: true });
    return element;
  }
}
