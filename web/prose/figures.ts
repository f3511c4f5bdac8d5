/** Which figure an element of prose is about. */
import { Frame } from "../widgets/base/frame.ts";
import type { FrameState } from "../widgets/state/shared.ts";

export type AnyFigure = Frame<FrameState, never> & { result: unknown };

const isFigure = (element: Element): element is AnyFigure => element instanceof Frame;

/** Throws if there is none. */
export function figureFor(element: HTMLElement): AnyFigure {
  const id = element.getAttribute("for");
  if (id) {
    const named = (element.getRootNode() as Document | ShadowRoot).getElementById(id);
    if (!named) throw new Error(`No figure has the id "${id}".`);
    if (isFigure(named)) return named;
    throw new Error(`The id "${id}" is that of a <${named.localName}>, and not of a figure.`);
  }
  const first = element.closest("fitscope-scene")?.firstElementChild;
  if (!first) throw new Error('It needs for="…", with the id of a figure.');
  // Markdown may have put the figure in a paragraph, or the author in a <figure>.
  const figure = [first, ...first.querySelectorAll("*")].find(isFigure);
  if (!figure) throw new Error("The first child of its <fitscope-scene> must be a figure.");
  return figure;
}
