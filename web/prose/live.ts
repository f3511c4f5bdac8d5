/** Brings each element of live prose to life, and keeps it up with its attributes and its page. */
import { Phrase } from "./phrase.ts";
import { Scene } from "./scene.ts";
import { Value } from "./value.ts";

interface Behaviour {
  /** The element has come, gone or changed. */
  refresh(): void;
}

const BEHAVIOURS: Record<string, new (element: HTMLElement) => Behaviour> = {
  "fitscope-set": Phrase,
  "fitscope-value": Value,
  "fitscope-scene": Scene,
};

const behaviours = new WeakMap<HTMLElement, Behaviour>();

export function refresh(element: HTMLElement): void {
  // With an `async` script, the figure that it names may not have been parsed yet.
  if (document.readyState === "loading") {
    addEventListener("DOMContentLoaded", () => refresh(element), { once: true });
    return;
  }
  const behaviour = behaviours.get(element) ?? new BEHAVIOURS[element.localName](element);
  behaviours.set(element, behaviour);
  behaviour.refresh();
}
