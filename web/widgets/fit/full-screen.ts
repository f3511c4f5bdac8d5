/** Full screen, for a projector: the whole figure is magnified, so type, marks and lines grow alike. */
import { html, nothing, type ReactiveController } from "lit";
import type { DrawingHost } from "../base/hosts.ts";

/** On a large screen the figure is laid out in no less room than this, and scaled up to fill it. */
const ROOM = { width: 860, height: 540 };

const ICONS = {
  enter: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  leave: "M2 6h4V2M10 2v4h4M14 10h-4v4M6 14v-4H2",
};

export class FullScreen implements ReactiveController {
  constructor(private readonly host: Omit<DrawingHost<object>, "store">) {
    host.addController(this);
    host.root.host.addEventListener("fullscreenchange", this.refresh);
  }

  hostConnected(): void {
    addEventListener("resize", this.refresh);
  }

  hostDisconnected(): void {
    removeEventListener("resize", this.refresh);
  }

  /** More rows of numbers take their room from the type's size, and not from the plot. */
  hostUpdated(): void {
    if (!this.isOn) return;
    const { root } = this.host;
    const extras = [...root.querySelectorAll<HTMLElement>(".lines tbody, .uncertainty")];
    const height = extras.reduce((sum, { offsetHeight }) => sum + offsetHeight, ROOM.height);
    const zoom = Math.max(1, Math.min(innerWidth / ROOM.width, innerHeight / height));
    root.querySelector<HTMLElement>(".frame")?.style.setProperty("--zoom", `${zoom}`);
  }

  /** There is none where the browser, or the frame that the figure is in, forbids full screen. */
  button(): unknown {
    if (!document.fullscreenEnabled) return nothing;
    const { isOn } = this;
    const name = isOn ? "Leave full screen" : "Full screen";
    return html`<button type="button" class="full-screen" part="button" aria-label=${name} title=${name} @click=${() => this.toggle()}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${isOn ? ICONS.leave : ICONS.enter} /></svg>
    </button>`;
  }

  private get isOn(): boolean {
    return this.host.root.host.matches(":fullscreen");
  }

  private toggle(): void {
    const change = this.isOn ? document.exitFullscreen() : this.host.root.host.requestFullscreen();
    // A browser may decline, and then nothing has changed.
    change.catch(() => {});
  }

  private readonly refresh = (): void => this.host.requestUpdate();
}
