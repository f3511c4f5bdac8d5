/**
 * The buttons in the tour's prose. Each puts the figure named by `data-on` back as its markup has
 * it, but for `data-set="degree=15&penalty=ridge"`, so that it shows what the prose says it will.
 */
import { smallBackend } from "../runtime/small-backend.ts";
import { pageBackend } from "../runtime/worker-backend.ts";
import "../fitscope.ts";
import { savesData } from "../widgets/base/load-policy.ts";
import type { Widget } from "../widgets/base/widget.ts";
import { attributeName } from "../widgets/state/store.ts";

/** A paragraph that takes more of the screen than this would leave no room for its figure. */
const MOST_PINNED = 0.7;

function arrange(widget: Widget, set?: string): void {
  const names = ["example", ...Object.keys(widget.kind.settings)].map(attributeName);
  widget.state = {
    ...Object.fromEntries(names.map((name) => [name, widget.getAttribute(name)])),
    open: widget.open,
    ...Object.fromEntries(new URLSearchParams(set)),
  };
}

const unpin = (): void => document.querySelector(".pinned")?.classList.remove("pinned");

/** Bring the figure into sight, while the paragraph about it stays at the foot of the screen. */
function showBoth(widget: Widget, paragraph: HTMLElement): void {
  unpin();
  if (paragraph.offsetHeight > MOST_PINNED * innerHeight) return;
  paragraph.classList.add("pinned");
  const { top } = widget.getBoundingClientRect();
  const plot = widget.shadowRoot?.querySelector("canvas")?.getBoundingClientRect();
  const room = innerHeight - paragraph.offsetHeight;
  // Where the toolbar and the first plot do not both fit, the plot matters more.
  const start = plot && plot.bottom - top > room ? plot.top : top;
  if (start < 0) scrollBy(0, start - 8);
}

for (const button of document.querySelectorAll<HTMLElement>("button[data-on]")) {
  const { on = "", set } = button.dataset;
  const widget = document.getElementById(on) as Widget;
  button.setAttribute("aria-controls", on);
  button.addEventListener("click", () => {
    arrange(widget, set);
    showBoth(widget, button.closest("p, li") as HTMLElement);
  });
}

// The paragraph goes back to its place once the reader turns to anything else.
for (const type of ["click", "focusin"]) {
  addEventListener(type, ({ target }) => (target as Element).closest?.(".pinned") || unpin(), true);
}
addEventListener("keydown", ({ key }) => key === "Escape" && unpin());

// The page opens on a line, which need not wait for its layout. The later figures' Python follows.
if (!savesData()) {
  smallBackend.start();
  addEventListener("fitscope-result", function onResult({ target }) {
    if ((target as Widget).status !== "live") return;
    removeEventListener("fitscope-result", onResult);
    if (pageBackend.phase === "off") pageBackend.start();
  });
}
