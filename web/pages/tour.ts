/**
 * The buttons in the tour's prose. Each sets attributes on the figure named by `data-on`, from
 * `data-set="degree=15&penalty=ridge"`; a name with no value is cleared.
 */
import type { Widget } from "../widgets/shared/widget.ts";

function act({ on = "", set }: DOMStringMap): void {
  const widget = document.getElementById(on) as Widget;
  for (const [name, value] of new URLSearchParams(set)) {
    if (name === "example") widget.showExample(value);
    else
      Reflect.set(
        widget,
        name.replace(/-(.)/, (_, first) => first.toUpperCase()),
        value || undefined,
      );
  }
  widget.scrollIntoView({ block: "nearest" });
}

for (const button of document.querySelectorAll<HTMLElement>("button[data-on]")) {
  button.setAttribute("aria-controls", button.dataset.on ?? "");
  button.addEventListener("click", () => act(button.dataset));
}
