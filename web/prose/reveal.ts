/** Shows the reader what a phrase did: its figure comes into sight, and its own words stay there. */
import { backdrop } from "../plot/palette.ts";
import { addStyles } from "../plot/sheets.ts";
import styles from "./reveal.css";

/** Words that take more of the screen than this would leave no room for their figure. */
const MOST_PINNED = 0.6;
const PINNED = "data-fitscope-pinned";

let current: AbortController | undefined;

export function reveal(figure: HTMLElement, phrase: HTMLElement): void {
  const words = blockAround(phrase, figure);
  const [whole, text] = [figure, words].map((element) => element.getBoundingClientRect());
  if (whole.left >= text.right || whole.right <= text.left) {
    bringIntoView(figure, "nearest");
    return;
  }
  const plots = [...(figure.shadowRoot?.querySelectorAll("canvas") ?? [])];
  const plot = plots[0] ?? figure;
  const { top, bottom } = plot.getBoundingClientRect();
  const isCovered = text.top < bottom && text.bottom > top;
  if (top >= 0 && bottom <= innerHeight && !isCovered) return;

  const fits = text.height <= MOST_PINNED * innerHeight;
  current?.abort();
  current = new AbortController();
  if (fits) pin(words, current);
  else offerWayBack(phrase, current);
  if (figure.compareDocumentPosition(phrase) & Node.DOCUMENT_POSITION_PRECEDING) {
    // A figure that has yet to load has its plot to come, near its top.
    bringIntoView(plot, plot === figure ? "start" : "end");
    return;
  }
  // Where the toolbar and the plots do not all fit, the plots matter more.
  const foot = (plots.at(-1) ?? figure).getBoundingClientRect().bottom;
  const room = innerHeight - (fits ? text.height : 0);
  bringIntoView(foot - whole.top > room ? plot : figure, "start");
}

/** The box that holds the phrase and lies beside the figure's, since only that can stick near it. */
function blockAround(phrase: HTMLElement, figure: HTMLElement): HTMLElement {
  let block = phrase;
  for (let box = phrase.parentElement; box && !box.contains(figure); box = box.parentElement) {
    block = box;
  }
  return block;
}

function bringIntoView(element: Element, block: ScrollLogicalPosition): void {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  element.scrollIntoView({ block, behavior: isStill ? "instant" : "smooth" });
}

/** Undo this at Escape, or once the reader turns to anything outside `kept`. */
function untilReaderLeaves(kept: HTMLElement, controller: AbortController, undo: () => void): void {
  const options = { capture: true, signal: controller.signal };
  for (const type of ["click", "focusin"]) {
    addEventListener(
      type,
      (event) => event.composedPath().includes(kept) || controller.abort(),
      options,
    );
  }
  addEventListener("keydown", ({ key }) => key === "Escape" && controller.abort(), options);
  controller.signal.addEventListener("abort", undo);
}

function pin(words: HTMLElement, controller: AbortController): void {
  addStyles(words, styles);
  words.style.setProperty("--fitscope-behind", backdrop(words) ?? "Canvas");
  words.setAttribute(PINNED, "");
  untilReaderLeaves(words, controller, () => words.removeAttribute(PINNED));
}

function offerWayBack(phrase: HTMLElement, controller: AbortController): void {
  const button = document.createElement("button");
  Object.assign(button, { className: "fitscope-back", textContent: "Back to the text" });
  button.addEventListener("click", () => {
    bringIntoView(phrase, "center");
    phrase.focus({ preventScroll: true });
  });
  document.body.append(button);
  addStyles(button, styles);
  untilReaderLeaves(button, controller, () => button.remove());
}
