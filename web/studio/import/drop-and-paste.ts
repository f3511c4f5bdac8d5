/** What works anywhere on the page: dropping a file, pasting cells, and the keys for undo. */
import { python } from "../../runtime/client.ts";
import type { Studio } from "../studio.ts";

const TYPED_INTO = "input:not([type=checkbox], [type=radio], [type=range], [type=file]), textarea";

const targetOf = (event: Event): Element => event.composedPath()[0] as Element;
const isTyping = (event: Event): boolean => !!targetOf(event).matches?.(TYPED_INTO);
const carriesFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");

export function listenToPage(studio: Studio): void {
  const { intake } = studio;
  const openFiles = (files: FileList): void => {
    if (files.length > 1) studio.warn("The studio opens one file at a time.");
    else if (files.length) intake.openFile(files[0]);
  };
  const dropping = (on: boolean): boolean => studio.toggleAttribute("dropping", on);

  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    dropping(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || dropping(false));
  addEventListener("drop", (event) => {
    dropping(false);
    if (!event.dataTransfer || !carriesFiles(event)) return;
    event.preventDefault();
    openFiles(event.dataTransfer.files);
  });

  addEventListener("paste", (event) => {
    if (!event.clipboardData || (isTyping(event) && targetOf(event).id !== "cells")) return;
    event.preventDefault();
    // A spreadsheet also copies a picture of its cells, so text comes first.
    const text = event.clipboardData.getData("text/plain");
    if (text.trim() && (text.includes("\n") || !event.clipboardData.files.length)) {
      intake.openText(text);
    } else openFiles(event.clipboardData.files);
  });

  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping(event)) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) studio.redo();
    else studio.undo();
  });

  addEventListener("popstate", () => intake.openAddress());
  // Python loads while the user is still looking for their file.
  python.call(studio, { view: "studio.ready", state: {} }).catch(() => {});
}
