/** Mouse, pen and touch on a plot, as grabs and taps. A swipe that grabs nothing scrolls the page. */
import type { Pixel, Plot } from "./plot.ts";

export interface Drag {
  move(to: Pixel): void;
  end?(): void;
}

export interface Gestures {
  /** Take hold of whatever is within `reach` pixels, if anything is. */
  grab?(at: Pixel, reach: number, byTouch: boolean): Drag | undefined;
  /** A press and release in one place, which grabbed nothing. */
  tap?(at: Pixel, reach: number): void;
  /** A double click or double tap. */
  doubleTap?(at: Pixel, reach: number): void;
  /** The mouse has moved, or has left. May give the CSS cursor to show. */
  hover?(at: Pixel | undefined, reach: number): string | undefined;
  /** A finger grabs anywhere, but only sideways: up and down still scroll. */
  sideways?: boolean;
}

const SLOP = { mouse: 2, touch: 8 };
const REACH = { mouse: 9, touch: 22 };
const DOUBLE_TAP_MS = 400;

const distance = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);
const kindOf = (event: PointerEvent): "mouse" | "touch" =>
  event.pointerType === "touch" ? "touch" : "mouse";

export function listen(plot: Plot, gestures: Gestures): void {
  const { canvas } = plot;
  let press: { id: number; at: Pixel; moved: boolean; drag?: Drag } | undefined;
  let lastTap: { at: Pixel; time: number } | undefined;
  if (gestures.sideways) canvas.style.touchAction = "pan-y pinch-zoom";

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const [at, kind] = [plot.locate(event), kindOf(event)];
    const drag = gestures.grab?.(at, REACH[kind], kind === "touch");
    press = { id: event.pointerId, at, moved: false, drag };
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  });

  // Pointer events cannot stop a scroll. This one, which follows the grab, can.
  const holdPage = (event: TouchEvent): void => {
    if (press?.drag && !gestures.sideways && event.cancelable) event.preventDefault();
  };
  canvas.addEventListener("touchstart", holdPage, { passive: false });

  canvas.addEventListener("pointermove", (event) => {
    const at = plot.locate(event);
    if (press?.id === event.pointerId) {
      press.moved ||= distance(at, press.at) > SLOP[kindOf(event)];
      if (press.moved) press.drag?.move(at);
    } else if (kindOf(event) === "mouse") {
      canvas.style.cursor = gestures.hover?.(at, REACH.mouse) ?? "";
    }
  });

  const release = (event: PointerEvent): void => {
    if (press?.id !== event.pointerId) return;
    const { at, moved, drag } = press;
    const reach = REACH[kindOf(event)];
    press = undefined;
    drag?.end?.();
    if (moved || event.type !== "pointerup") return;
    if (gestures.sideways) drag?.move(at);
    if (!drag) gestures.tap?.(at, reach);
    const again = lastTap && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    const double = again && lastTap && distance(at, lastTap.at) < reach;
    lastTap = double ? undefined : { at, time: event.timeStamp };
    if (double) gestures.doubleTap?.(at, reach);
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => gestures.hover?.(undefined, 0));
}

/** Make a plot one tab stop that takes keys. `onKey` says whether it used the key. */
export function listenToKeys(plot: Plot, onKey: (event: KeyboardEvent) => boolean): void {
  Object.assign(plot.canvas, { tabIndex: 0, role: "application" });
  plot.canvas.ariaRoleDescription = "interactive plot";
  plot.canvas.addEventListener("keydown", (event) => {
    if (event.altKey || !onKey(event)) return;
    event.preventDefault();
    // Slide decks listen for the same keys.
    event.stopPropagation();
  });
}

/** How far an arrow key moves something, in pixels: further with Shift. */
export function arrowStep({ key, shiftKey }: KeyboardEvent): Pixel | undefined {
  const size = shiftKey ? 40 : 8;
  const x = { ArrowLeft: -size, ArrowRight: size }[key] ?? 0;
  const y = { ArrowUp: -size, ArrowDown: size }[key] ?? 0;
  return x || y ? { x, y } : undefined;
}
