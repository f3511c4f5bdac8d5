/** One Retry for the whole page, since what stopped one figure has usually stopped the others. */

const waiting = new Set<() => void>();
let retries = 0;

export const retryCount = (): number => retries;

/** A damaged file may be in the browser's cache for good, so a retry goes round that. */
export const cacheMode = (): RequestCache => (retries ? "reload" : "default");

export function atNextRetry(again: () => void): void {
  waiting.add(again);
}

export function retryAll(): void {
  retries += 1;
  const due = [...waiting];
  waiting.clear();
  for (const again of due) again();
}
