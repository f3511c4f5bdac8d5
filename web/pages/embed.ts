/** One widget for an iframe, described by the fragment: embed.html#widget=path&example=diabetes */
import "../fitscope.ts";
import { atNextRetry, retryAll } from "../runtime/retry.ts";
import { Frame } from "../widgets/base/frame.ts";
import { SNAPSHOT_TYPE } from "../widgets/embedding/script-type.ts";

const figure = document.querySelector("#figure") as HTMLElement;

/** Frames share the tab's storage, where a figure's `id` keeps its reader's work from its twin's. */
function frameId(): string {
  const place = Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(window);
  return `${document.referrer}#${place}`;
}

function widgetFor(state: URLSearchParams): HTMLElement {
  const name = state.get("widget") ?? "fit";
  const kind = customElements.get(`fitscope-${name}`);
  if (!kind || !(kind.prototype instanceof Frame))
    throw new Error(`There is no widget called "${name}".`);
  const widget = new kind();
  widget.id = frameId();
  for (const [attribute, value] of state) {
    if (attribute === "stored") {
      widget.append(
        Object.assign(document.createElement("script"), { type: SNAPSHOT_TYPE, text: value }),
      );
    } else if (attribute === "src" && new URL(value, location.href).origin !== location.origin) {
      // A link must not be able to send its reader's browser to any server that it likes.
      throw new Error(`The src "${value}" is not on this site.`);
    } else if (Reflect.get(kind, "observedAttributes").includes(attribute)) {
      widget.setAttribute(attribute, value);
    } else if (attribute !== "widget") {
      throw new Error(`The ${name} widget has no attribute called "${attribute}".`);
    }
  }
  return widget;
}

function show(): void {
  const state = new URLSearchParams(location.hash.slice(1));
  document.documentElement.dataset.theme = state.get("theme")?.toLowerCase() ?? "auto";
  try {
    figure.replaceChildren(widgetFor(state));
  } catch (error) {
    const message = { role: "alert", textContent: (error as Error).message };
    figure.replaceChildren(Object.assign(document.createElement("p"), message));
  }
}

const tellHeight = (): void =>
  parent.postMessage(
    { fitscopeHeight: Math.ceil(document.body.getBoundingClientRect().height) },
    "*",
  );

/** A post may have several of these frames, and one Retry is to mend them all. */
function shareRetries(): void {
  const frames = new BroadcastChannel("fitscope-retry");
  let relaying = false;
  const tell = (): void => {
    if (!relaying) frames.postMessage("retry");
    atNextRetry(tell);
  };
  atNextRetry(tell);
  frames.onmessage = () => {
    relaying = true;
    retryAll();
    relaying = false;
  };
}

// A sandboxed frame shares its origin with no other.
if (origin !== "null") shareRetries();
show();
addEventListener("hashchange", show);
addEventListener("message", ({ data }) => data === "fitscopeHeight?" && tellHeight());
new ResizeObserver(tellHeight).observe(document.body);
