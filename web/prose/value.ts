/** `<fitscope-value>`: a number in a sentence, which follows a figure's `result`. */
import type { AnyFigure } from "./figures.ts";
import { lookUp, writer } from "./results.ts";
import { Words } from "./words.ts";

export class Value extends Words {
  private readonly shown = document.createElement("span");

  constructor(element: HTMLElement) {
    super(element);
    this.shown.part.add("value");
    this.slot.after(this.shown);
  }

  protected follow({ result, stale, status }: AnyFigure): void {
    const path = this.element.getAttribute("of");
    let text: string | undefined;
    try {
      if (!path) throw new Error('It needs of="…", with the name of one of the figure\'s results.');
      const write = writer(this.element.getAttribute("format"));
      // The last result is not true of a state that the figure could not answer.
      const isLost = stale && status === "failed";
      if (result) text = write(isLost ? null : lookUp(result, path));
    } finally {
      this.show(text);
    }
  }

  /** With no text, the author's stands. */
  private show(text?: string): void {
    this.slot.hidden = text !== undefined;
    if (this.shown.textContent !== (text ?? "")) this.shown.textContent = text ?? "";
  }
}
