/** Copy text that is still being made, and say whether that worked. Call it within the click. */
export async function copyWhenReady(text: Promise<string | undefined>): Promise<boolean> {
  const ready = text.then(
    (value) => value || Promise.reject(new Error("There is nothing to copy.")),
  );
  const blob = ready.then((value) => new Blob([value], { type: "text/plain" }));
  blob.catch(() => {});
  try {
    // Safari refuses a write that begins after an `await`, and Firefox before 127 has no items.
    await (globalThis.ClipboardItem
      ? navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])
      : navigator.clipboard.writeText(await ready));
    return true;
  } catch {
    return false;
  }
}
