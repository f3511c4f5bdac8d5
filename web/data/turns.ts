/** Copying a large array without holding the page up. */
import { ARRAY_TYPES, dtypeOf, type Numbers } from "./codec.ts";

/** This much is copied in a few milliseconds. */
export const BYTES_A_TURN = 1 << 22;

/** Lets the browser draw and take input. Unlike a timer, it is not slowed in a hidden tab. */
export function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export async function copyInTurns(array: Numbers): Promise<Numbers> {
  const copy = new ARRAY_TYPES[dtypeOf(array)](array.length);
  const step = BYTES_A_TURN / array.BYTES_PER_ELEMENT;
  for (let at = 0; at < array.length; at += step) {
    await nextTurn();
    copy.set(array.subarray(at, at + step), at);
  }
  return copy;
}
