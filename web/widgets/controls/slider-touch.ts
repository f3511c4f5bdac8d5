/** Browsers move a slider to wherever a finger lands, even if it has come to scroll the page. */
import { type Heading, headingOf } from "../../plot/gestures.ts";

/** Holds back a slider's `input` events until the finger turns out to be a tap or a drag. */
export function awaitHeading(start: TouchEvent): void {
  const slider = start.target as HTMLInputElement;
  const { clientX: x, clientY: y } = start.changedTouches[0];
  const before = slider.value;
  const waiting = new AbortController();
  const options = { capture: true, signal: waiting.signal };
  // While the page is still gliding, a finger has only come to catch it.
  let heading: Heading | undefined = start.cancelable ? undefined : "vertical";
  let wanted: string | undefined;

  const holdBack = (event: Event): void => {
    event.stopPropagation();
    wanted = slider.value;
    slider.value = before;
  };
  const letThrough = (): void => {
    waiting.abort();
    if (wanted === undefined) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input"));
  };
  const follow = (event: PointerEvent): void => {
    heading ??= headingOf({ x, y }, event);
    if (heading === "sideways") letThrough();
  };
  slider.addEventListener("input", holdBack, options);
  slider.addEventListener("pointermove", follow, options);
  slider.addEventListener("pointerup", () => (heading ? waiting.abort() : letThrough()), options);
  // A scroll ends the pointer's events at once, but the slider still follows the touch.
  for (const type of ["touchend", "touchcancel", "keydown", "pointerover"]) {
    slider.addEventListener(type, () => waiting.abort(), options);
  }
}
