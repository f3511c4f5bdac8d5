/**
 * Mouse, pen and touch on a plot, as grabs and taps. A mouse grabs as it presses. A finger may have
 * come to scroll, so it does nothing until it lifts, goes sideways, or leaves what it is plainly on.
 */
import type { Pixel, Plot } from "./plot.ts";

export interface Drag {
  move(to: Pixel): void;
  end?(): void;
}

export interface Gestures {
  /** Take hold of whatever is within `reach` pixels, if anything is. */
  grab?(at: Pixel, reach: number, byTouch: boolean): Drag | undefined;
  /** Whether a finger here is plainly on something to drag, which it may then take up or down. */
  grips?(at: Pixel): boolean;
  /** A press and release in one place, which grabbed nothing. */
  tap?(at: Pixel, reach: number): void;
  /** A double click or double tap. */
  doubleTap?(at: Pixel, reach: number): void;
  /** The mouse has moved, or has left. May give the CSS cursor to show. */
  hover?(at: Pixel | undefined, reach: number): string | undefined;
  /** In place of `grab`: the whole plot is a slider, which a tap or a drag sets. */
  scrub?(to: Pixel): void;
}

export type Heading = "sideways" | "vertical";
type Pointer = "mouse" | "touch";

interface Press {
  id: number;
  at: Pixel;
  pointer: Pointer;
  grips: boolean;
  moved?: boolean;
  drag?: Drag;
}

const SLOP = { mouse: 2, touch: 8 };
const REACH = { mouse: 9, touch: 22 };
/** A finger within this many pixels of something's centre is on it, and not merely near. */
export const GRIP = 12;
const DOUBLE_TAP_MS = 400;

export const distance = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Which way a pointer has set off, once it has gone further than it would in a tap. */
export function headingOf(from: Pixel, to: Pixel, pointer: Pointer = "touch"): Heading | undefined {
  if (distance(from, to) <= SLOP[pointer]) return undefined;
  return Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? "sideways" : "vertical";
}

export function listen(plot: Plot, gestures: Gestures): void {
  const { canvas } = plot;
  const { scrub } = gestures;
  let press: Press | undefined;
  let lastTap: { at: Pixel; time: number } | undefined;
  if (scrub || gestures.grab) canvas.style.touchAction = "pan-y pinch-zoom";

  const grab = ({ at, pointer }: Press): Drag | undefined =>
    scrub ? { move: scrub } : gestures.grab?.(at, REACH[pointer], pointer === "touch");

  canvas.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    if (!press?.drag) press = undefined;
    if (event.button !== 0 || !event.isPrimary) return;
    const at = plot.locate(event);
    // A pen scrolls the page as a finger does.
    const pointer = ["touch", "pen"].includes(event.pointerType) ? "touch" : "mouse";
    press = {
      id: event.pointerId,
      at,
      pointer,
      grips: pointer === "mouse" || !!gestures.grips?.(at),
    };
    if (pointer === "mouse") press.drag = grab(press);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  });

  // Pointer events cannot stop a scroll. This one, which follows the press, can.
  const holdPage = (event: TouchEvent): void => {
    // Unless the page is still gliding, in which case the finger has only come to catch it.
    if (!event.cancelable && !press?.drag) press = undefined;
    else if (press?.grips) event.preventDefault();
  };
  canvas.addEventListener("touchstart", holdPage, { passive: false });

  const setOff = (held: Press, heading?: Heading): void => {
    if (!heading) return;
    held.moved = true;
    if (held.pointer === "touch" && (held.grips || heading === "sideways")) held.drag = grab(held);
  };
  canvas.addEventListener("pointermove", (event) => {
    const at = plot.locate(event);
    if (press?.id === event.pointerId) {
      if (!press.moved) setOff(press, headingOf(press.at, at, press.pointer));
      if (press.moved) press.drag?.move(at);
    } else if (event.pointerType !== "touch") {
      canvas.style.cursor = gestures.hover?.(at, REACH.mouse) ?? (scrub ? "ew-resize" : "");
    }
  });

  const release = (event: PointerEvent): void => {
    if (press?.id !== event.pointerId) return;
    const { at, pointer } = press;
    const isTap = !press.moved && event.type === "pointerup";
    const drag = isTap && pointer === "touch" ? grab(press) : press.drag;
    const reach = REACH[pointer];
    press = undefined;
    drag?.end?.();
    if (!isTap) return;
    scrub?.(at);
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
