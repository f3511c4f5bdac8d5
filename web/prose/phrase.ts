/** `<fitscope-set>`: words that arrange a figure when they are pressed. */
import { retryAll } from "../runtime/retry.ts";
import { Arranger, type Wish } from "./arranger.ts";
import type { AnyFigure } from "./figures.ts";
import { reveal } from "./reveal.ts";
import { Words } from "./words.ts";

/** What HTML, and the frameworks that mark their elements, put on any tag. */
const COMMON = /^(class|for|keep|part|role|tabindex|(aria|data|ng|svelte)-.*|_.*|.*:.*)$/;

const isSetting = (name: string): boolean => !COMMON.test(name) && !(name in HTMLElement.prototype);

/** It is no <button>, since a button's words cannot run on to the next line. */
export class Phrase extends Words {
  constructor(element: HTMLElement) {
    super(element);
    element.setAttribute("role", "button");
    if (!element.hasAttribute("tabindex")) element.tabIndex = 0;
    element.addEventListener("click", () => this.press());
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      element.click();
    });
  }

  protected follow(figure: AnyFigure): void {
    const { element } = this;
    const arranger = Arranger.of(figure);
    this.mark("aria-controls", figure.id);
    this.mark("aria-current", arranger.isShowing(element) ? "true" : "");
    arranger.check(this.wish);
    const failure = arranger.failureOf(element);
    if (failure) throw new Error(failure);
  }

  private get wish(): Wish {
    const { element } = this;
    const named = [...element.attributes].filter(({ name }) => isSetting(name));
    const { example, ...settings } = Object.fromEntries(named.map((it) => [it.name, it.value]));
    const keeps = ![null, "false"].includes(element.getAttribute("keep"));
    return { phrase: element, example, settings, keeps };
  }

  private press(): void {
    this.refresh();
    const { figure, element } = this;
    if (!figure) return;
    const arranger = Arranger.of(figure);
    if (arranger.failureOf(element)) retryAll();
    else if (this.isMistaken) return;
    arranger.arrange(this.wish);
    reveal(figure, element);
  }

  private mark(attribute: string, value: string): void {
    if (!value) this.element.removeAttribute(attribute);
    else if (this.element.getAttribute(attribute) !== value) {
      this.element.setAttribute(attribute, value);
    }
  }
}
