/** The module that anywidget loads, afresh for each widget. */
import "../fitscope.ts";
import { Frame } from "../widgets/base/frame.ts";
import { liftHeightLimit } from "./height.ts";
import { keepKeys } from "./keys.ts";
import { type Model, View } from "./view.ts";

const OTHER_COPY = "This page has loaded another copy of Fitscope. Reload it to see this figure.";

/** A page defines an element only once, so the first copy of this module shows every widget. */
const page = globalThis as { fitscopeNotebook?: { View: typeof View; Frame: typeof Frame } };
page.fitscopeNotebook ??= { View, Frame };
const first: typeof page.fitscopeNotebook & { build?: string } = page.fitscopeNotebook;

function render({ model, el }: { model: Model; el: HTMLElement }): (() => void) | undefined {
  const { tag, build } = model.get("_figure");
  first.build ??= build;
  if (first.build !== build || !(customElements.get(tag)?.prototype instanceof first.Frame)) {
    el.textContent = OTHER_COPY;
    return undefined;
  }
  keepKeys(el);
  const restoreHeightLimit = liftHeightLimit(el);
  const view = new first.View(model, el);
  return () => {
    view.close();
    restoreHeightLimit();
  };
}

export default { render };
