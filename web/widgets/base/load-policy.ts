/** When a widget may fetch its picture, and when it may start Python. */

import type { ReactiveController, ReactiveElement } from "lit";
import type { Backend } from "../../runtime/backend.ts";
import type { Placement } from "./placement.ts";

const savesData = (): boolean =>
  (navigator as { connection?: { saveData?: boolean } }).connection?.saveData === true;

export class LoadPolicy implements ReactiveController {
  /** Within most of a screen's height of being seen. */
  near = false;
  private touched = false;
  /** Some figure on the page has had its first answer from Python. */
  private isPageLive = false;
  private readonly observer = new IntersectionObserver(
    (entries) => {
      this.near = entries[entries.length - 1].isIntersecting;
      this.host.requestUpdate();
    },
    { rootMargin: "60% 0px" },
  );

  constructor(
    private readonly host: ReactiveElement,
    private readonly mode: () => Placement["load"],
  ) {
    host.addController(this);
    // A finger that is only scrolling past comes over the widget too, but has no `pointerup`.
    host.addEventListener("pointerover", (event) => event.pointerType !== "touch" && this.touch());
    for (const type of ["pointerup", "focusin"]) host.addEventListener(type, () => this.touch());
  }

  get eager(): boolean {
    const isNext = this.mode() === "ahead" && this.isPageLive && !savesData();
    return isNext || this.mode() === "eager";
  }

  get mayDownload(): boolean {
    const bySight = this.near && this.mode() !== "intent" && !savesData();
    return this.eager || this.touched || bySight;
  }

  /** Once an interpreter is there, using it costs no download. */
  mayUse({ phase }: Backend): boolean {
    return this.mayDownload || phase !== "off";
  }

  touch(): void {
    if (!this.touched) this.host.requestUpdate();
    this.touched = true;
  }

  hostConnected(): void {
    this.observer.observe(this.host);
    addEventListener("fitscope-result", this.onResult);
  }

  hostDisconnected(): void {
    this.observer.disconnect();
    removeEventListener("fitscope-result", this.onResult);
    this.near = false;
  }

  private readonly onResult = ({ target }: Event): void => {
    if (this.isPageLive || (target as Element).getAttribute("status") !== "live") return;
    this.isPageLive = true;
    if (this.eager) this.host.requestUpdate();
  };
}
