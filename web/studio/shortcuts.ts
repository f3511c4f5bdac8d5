/** The keys for undo and redo, which work anywhere but in a text box. */
import { isTyping } from "./controls/typing.ts";
import type { Undoable } from "./state/editor.ts";

export function listenForUndo(history: Undoable): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping(event)) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) history.redo();
    else history.undo();
  });
}
