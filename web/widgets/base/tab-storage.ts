export const TAB_PREFIX = "fitscope-figure";

/** The tab's storage may be refused, or full. A figure then works as ever, and forgets. */
export function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
