/**
 * A browser keeps each port's storage apart, and `fitscope serve` takes another port when its own
 * is busy. Cookies alone are shared between ports, so in one the studio says where it holds work.
 */
const ON_THIS_COMPUTER = /^http:\/\/(127\.0\.0\.1|localhost):\d+$/;
const MARK = /\bfitscope-work-(\d+)=([^;]+)/g;
const YEAR_SECONDS = 365 * 24 * 3600;

export function markThisPort(holdsWork: boolean): void {
  if (!ON_THIS_COMPUTER.test(origin)) return;
  const mark = `fitscope-work-${location.port}=${location.pathname}`;
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no Cookie Store
  document.cookie = `${mark}; path=/; samesite=strict; max-age=${holdsWork ? YEAR_SECONDS : 0}`;
}

/** The studio's address at each other port that holds work. */
export function otherPorts(): URL[] {
  if (!ON_THIS_COMPUTER.test(origin)) return [];
  return [...document.cookie.matchAll(MARK)]
    .filter(([, port]) => port !== location.port)
    .map(([, port, pathname]) => Object.assign(new URL(origin), { port, pathname }));
}
