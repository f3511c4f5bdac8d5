/**
 * The buttons in the tour's prose. Each puts the figure named by `data-on` back as its markup has
 * it, but for `data-set="degree=15&penalty=ridge"`, so that it shows what the prose says it will.
 */
import { pageBackend } from "../runtime/worker-backend.ts";
import "../fitscope.ts";
import { savesData } from "../widgets/base/load-policy.ts";
import type { Widget } from "../widgets/base/widget.ts";
import { attributeName } from "../widgets/state/store.ts";

function act({ on = "", set }: DOMStringMap): void {
  const widget = document.getElementById(on) as Widget;
  const names = ["example", ...Object.keys(widget.kind.settings)].map(attributeName);
  widget.state = {
    ...Object.fromEntries(names.map((name) => [name, widget.getAttribute(name)])),
    open: widget.open,
    ...Object.fromEntries(new URLSearchParams(set)),
  };
  // The plots are at the top of a figure that is too tall for the screen.
  widget.scrollIntoView({ block: widget.offsetHeight > innerHeight ? "start" : "nearest" });
}

for (const button of document.querySelectorAll<HTMLElement>("button[data-on]")) {
  button.setAttribute("aria-controls", button.dataset.on ?? "");
  button.addEventListener("click", () => act(button.dataset));
}

// The page opens on a figure that needs Python, so there is no need to wait for its layout.
if (!savesData()) pageBackend.start();
