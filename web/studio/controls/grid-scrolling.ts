/** Which of a grid's rows are in sight, kept in step with its scroll bar. */
import type { ReactiveControllerHost } from "lit";

export const IN_SIGHT = 12;

const ROW_PIXELS = 32;
/** Browsers cap an element's height, so beyond this a pixel of scrolling covers more rows. */
const MOST_PIXELS = 6_000_000;

export const clamp = (value: number, most: number, least = 0): number =>
  Math.max(least, Math.min(value, most));

export class GridScrolling {
  /** The place in the list of the first row in sight. */
  first = 0;
  /** What `first` was when the scroll bar last agreed with it. */
  private scrolledTo = 0;

  /** `length` is how many rows there are to show. */
  constructor(
    private readonly grid: Pick<ReactiveControllerHost, "requestUpdate"> & { length: number },
  ) {}

  get lastFirst(): number {
    return Math.max(0, this.grid.length - IN_SIGHT);
  }

  get places(): number[] {
    return Array.from({ length: Math.min(IN_SIGHT, this.grid.length) }, (_, i) => this.first + i);
  }

  /** The sizes that grid.css gives the scroller. */
  get style(): string {
    const range = Math.min(this.lastFirst * ROW_PIXELS, MOST_PIXELS);
    return `--row: ${ROW_PIXELS}px; --rows: ${this.places.length + 1}; --range: ${range}px`;
  }

  startAt(place: number): void {
    const first = clamp(place, this.lastFirst);
    if (first === this.first) return;
    this.first = first;
    this.grid.requestUpdate();
  }

  /** A row just out of sight comes in at the edge, and any other in the middle. */
  bringIntoSight(place: number): void {
    const { first } = this;
    if (place >= first && place < first + IN_SIGHT) return;
    const isNext = place === first - 1 || place === first + IN_SIGHT;
    this.startAt(isNext ? first + Math.sign(place - first) : place - IN_SIGHT / 2);
  }

  moveBar(scroller: HTMLElement): void {
    if (this.first === this.scrolledTo) return;
    this.scrolledTo = this.first;
    scroller.scrollTop =
      (this.first / this.lastFirst) * (scroller.scrollHeight - scroller.clientHeight);
  }

  readonly onScroll = ({ currentTarget }: Event): void => {
    const { scrollTop, scrollHeight, clientHeight } = currentTarget as HTMLElement;
    const share = scrollTop / Math.max(1, scrollHeight - clientHeight);
    this.startAt(Math.round(share * this.lastFirst));
    this.scrolledTo = this.first;
  };

  /** On a touch screen the rows scroll only under a mouse, so that a swipe is the page's. */
  readonly onPointer = ({ currentTarget, type, pointerType }: PointerEvent): void => {
    const isUnderMouse = type === "pointerover" && pointerType === "mouse";
    (currentTarget as HTMLElement).classList.toggle("under-mouse", isUnderMouse);
  };
}
