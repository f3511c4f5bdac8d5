/** `<fitscope-scene>`: a figure that stays in view beside the paragraphs about it. */

import { addStyles } from "../plot/sheets.ts";
import styles from "./scene.css";

export class Scene {
  /** With a panel open, a figure may be taller than the screen. Then it sticks by its foot. */
  private readonly sizes = new ResizeObserver(([{ borderBoxSize }]) =>
    this.element.style.setProperty("--fitscope-figure-height", `${borderBoxSize[0].blockSize}px`),
  );
  private readonly children = new MutationObserver(() => this.refresh());

  constructor(private readonly element: HTMLElement) {
    this.children.observe(element, { childList: true });
  }

  refresh(): void {
    const { element, sizes } = this;
    sizes.disconnect();
    if (!element.isConnected) return;
    addStyles(element, styles);
    if (element.firstElementChild) sizes.observe(element.firstElementChild);
  }
}
