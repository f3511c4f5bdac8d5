/** The bar that stays in sight, and the title of the open work with where it is kept. */
import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { button } from "../../widgets/controls/controls.ts";
import { filePicker } from "../controls/file-picker.ts";
import type { Importer } from "../import/importer.ts";
import type { Undoable } from "../state/editor.ts";
import type { Work } from "../state/work.ts";
import type { Autosave } from "../storage/autosave.ts";
import type { Reveal } from "../viewport.ts";
import { howLong } from "./stored.ts";

interface ToolbarProps {
  history: Undoable;
  importer: Pick<Importer, "openFile">;
  unstored: boolean;
  reveal: Reveal;
}

interface HeadingProps {
  work: Work;
  autosave: Pick<Autosave, "failure" | "atRisk" | "persistent" | "retry">;
  forget(): void;
  saveAsFile(): void;
}

const CONTENTS = [
  ["model", "Model"],
  ["coefficients", "Coefficients"],
  ["paths", "Paths"],
  ["diagnostics", "Diagnostics"],
  ["predict", "Predict"],
  ["rows", "Rows"],
  ["export", "Export"],
];

export function toolbar({ history, importer, unstored, reveal }: ToolbarProps): TemplateResult {
  // The fragment of the address belongs to links that hold work, so these do not change it.
  const link = ([id, title]: string[]): TemplateResult => {
    const go = (event: Event): void => {
      event.preventDefault();
      reveal(id);
    };
    return html`<a href="#${id}" @click=${go}>${title}</a>`;
  };
  return html`<div class="toolbar">
    <nav aria-label="Contents">${CONTENTS.map(link)}</nav>
    ${unstored ? html`<span class="unstored">${link(["title", "Not stored"])}</span>` : nothing}
    ${button("Undo", () => history.undo(), history.canUndo)}
    ${button("Redo", () => history.redo(), history.canRedo)} ${filePicker("Open…", (file) => importer.openFile(file))}
  </div>`;
}

export function heading({ work, autosave, forget, saveAsFile }: HeadingProps): TemplateResult {
  const { name, lines, columns } = work.table;
  const unstored = html`<p class="problem" role="alert">
    <span>This work, as it stands, will not survive a reload, because ${autosave.failure}.</span>
    ${button("Save it as a file", saveAsFile)}
    ${button("Store it again", () => autosave.retry(work))}
  </p>`;
  const lifetime = html`<p class="lifetime muted">
    ${howLong(autosave.persistent)} ${autosave.persistent ? nothing : "To keep it for good, export it as a file."}
  </p>`;
  const state = autosave.failure
    ? "Not stored"
    : autosave.atRisk
      ? "Storing…"
      : "Stored in this browser";
  return html`<h1 id="title" tabindex="-1">${name}</h1>
    <p class="byline">
      <span>${plural(lines.length, "row")}, ${plural(columns.length, "column")}</span>
      <span class="kept"><span>${state}</span>${button("Forget", forget)}</span>
    </p>
    ${autosave.failure ? unstored : lifetime}`;
}
