/** Keep the address and the exercise in step, so that practice.html#ridge opens that one. */
import site from "fitscope:site";
import "../fitscope.ts";

const widget = document.querySelector("fitscope-exercise") as HTMLElement;

function followAddress(): void {
  const name = location.hash.slice(1);
  if (Object.hasOwn(site.exercises, name)) widget.setAttribute("exercise", name);
  else widget.removeAttribute("exercise");
}

followAddress();
addEventListener("hashchange", followAddress);
new MutationObserver(() => {
  const name = widget.getAttribute("exercise");
  if (name) history.replaceState(null, "", `#${name}`);
}).observe(widget, { attributeFilter: ["exercise"] });
