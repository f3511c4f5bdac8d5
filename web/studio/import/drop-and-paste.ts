/** Dropping a file or pasting cells, anywhere on the page. */
import { isTyping, targetOf } from "../controls/typing.ts";
import type { Importer } from "./importer.ts";

const carriesFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");

/** `dropping` is told whether a file is being held over the page. */
export function listenForFiles(
  importer: Pick<Importer, "openFiles" | "openText">,
  dropping: (over: boolean) => void,
): void {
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
    importer.openFiles(event.dataTransfer.files);
  });

  addEventListener("paste", (event) => {
    if (!event.clipboardData || (isTyping(event) && targetOf(event).id !== "cells")) return;
    event.preventDefault();
    // A spreadsheet also copies a picture of its cells, so text comes first.
    const text = event.clipboardData.getData("text/plain");
    if (text.trim() && (text.includes("\n") || !event.clipboardData.files.length)) {
      importer.openText(text);
    } else importer.openFiles(event.clipboardData.files);
  });
}
