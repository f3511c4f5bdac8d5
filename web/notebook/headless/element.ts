/** An element that runs its figure with no page to show it on. */
// biome-ignore-all lint/complexity/useLiteralKeys: brackets reach its inner parts, with their types
import { type PropertyValues, ReactiveElement } from "lit";
import type { Widget } from "../../widgets/base/widget.ts";
import type { Embeddable } from "../../widgets/embedding/capture.ts";
import { defined, inert } from "./no-browser.ts";

/** What goes wrong in an update would otherwise be lost, in a promise that nobody awaits. */
const faults = new WeakMap<Widget, Error>();

export function headlessElement(tag: string): Widget {
  const element = new (defined.get(tag) as CustomElementConstructor)() as Widget;
  const performUpdate = element["performUpdate"].bind(element);
  return Object.assign(element, {
    localName: tag,
    isConnected: true,
    createRenderRoot: () => inert,
    // Its templates are made, since that is what loads a panel or a picture, but go nowhere.
    update(changed: PropertyValues): void {
      element["render"]();
      ReactiveElement.prototype["update"].call(element, changed);
    },
    performUpdate(): void {
      try {
        performUpdate();
      } catch (error) {
        faults.set(element, error as Error);
      }
    },
  });
}

/** Why it shows no result, if it does not. */
export function problemOf(element: Widget): string | undefined {
  if (faults.has(element)) throw faults.get(element);
  return element["problem"]?.message;
}

export const embeddableOf = (element: Widget): Embeddable | undefined =>
  element["figure"]?.embeddable;

export const settingsOf = (element: Widget): string[] => Object.keys(element.kind.settings);
