/** A notebook binds single letters, Enter, the arrows and Ctrl+Z to its cells. */

/** Saving, and running the cell, still work from within a figure. */
function isForTheNotebook({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  const withCommand = ctrlKey || metaKey;
  return key === "Enter" ? withCommand || shiftKey : withCommand && key.toLowerCase() === "s";
}

export function keepKeys(place: HTMLElement): void {
  place.addEventListener("keydown", (event) => isForTheNotebook(event) || event.stopPropagation());
}
