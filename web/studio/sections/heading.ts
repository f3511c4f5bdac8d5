/** The bar that stays in sight, and the title of the open work with where it is kept. */
import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { button, menu } from "../../widgets/controls/controls.ts";
import { filePicker } from "../controls/file-picker.ts";
import type { Importer } from "../import/importer.ts";
import type { Undoable } from "../state/editor.ts";
import type { Work } from "../state/work.ts";
import type { Autosave } from "../storage/autosave.ts";
import type { Viewport } from "../viewport.ts";
import { howLong } from "./stored.ts";

/** A section, as the contents name it. */
export interface Listed {
  id: string;
  label: string;
}

interface ToolbarProps {
  sections: Listed[];
  history: Undoable;
  importer: Pick<Importer, "openFile">;
  unstored: boolean;
  viewport: Pick<Viewport, "reveal" | "shows">;
}

interface HeadingProps {
  work: Work;
  autosave: Pick<Autosave, "failure" | "atRisk" | "persistent" | "retry">;
  forget(): void;
  startEmpty(): void;
  saveAsFile(): void;
}

export function toolbar({
  sections,
  history,
  importer,
  unstored,
  viewport,
}: ToolbarProps): TemplateResult {
  const here = sections.find(({ id }) => viewport.shows(id));
  // The fragment of the address belongs to links that hold work, so these do not change it.
  const link = ({ id, label }: Listed): TemplateResult => {
    const go = (event: Event): void => {
      event.preventDefault();
      viewport.reveal(id);
    };
    return html`<a href="#${id}" aria-current=${id === here?.id ? "location" : nothing} @click=${go}>${label}</a>`;
  };
  const places = sections.map(({ id, label }): [string, string] => [id, label]);
  // Where the links do not fit, the menu takes their place.
  return html`<div class="toolbar">
    <nav aria-label="Contents">${sections.map(link)} ${menu("Go to section", places, here?.id ?? "", viewport.reveal)}</nav>
    ${unstored ? html`<span class="unstored">${link({ id: "title", label: "Not stored" })}</span>` : nothing}
    ${button("Undo", () => history.undo(), history.canUndo)}
    ${button("Redo", () => history.redo(), history.canRedo)} ${filePicker("Open…", (file) => importer.openFile(file))}
  </div>`;
}

export function heading({
  work,
  autosave,
  forget,
  startEmpty,
  saveAsFile,
}: HeadingProps): TemplateResult {
  const { name, lines, columns } = work.table;
  const unstored = html`<p class="problem" role="alert">
    <span>This work, as it stands, will not survive a reload, because ${autosave.failure}.</span>
    ${button("Save it as a file", saveAsFile)}
    ${button("Store it again", () => autosave.retry(work))}
  </p>`;
  const state = autosave.failure
    ? "Not stored"
    : autosave.atRisk
      ? "Storing…"
      : "Stored in this browser";
  return html`<div class="byline">
      <h1 id="title" tabindex="-1">${name}</h1>
      <span>${plural(lines.length, "row")}, ${plural(columns.length, "column")}</span>
      <span class="kept"><span>${state}</span>${button("Forget", forget)}${button("New table", startEmpty)}</span>
    </div>
    ${autosave.failure ? unstored : nothing}`;
}

export const lifetime = (persistent: boolean): TemplateResult =>
  html`<p class="lifetime muted">
    This work is stored as you go. ${howLong(persistent)} ${persistent ? nothing : "To keep it for good, save a file."}
  </p>`;
