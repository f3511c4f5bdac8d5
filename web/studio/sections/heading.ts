/** The bar that stays in sight, and the title of the open work with where it is kept. */
import { html, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { button } from "../../widgets/controls/controls.ts";
import type { Work } from "../state/work.ts";
import type { Studio } from "../studio.ts";
import { filePicker } from "../controls/layout.ts";

const CONTENTS = [
  ["model", "Model"],
  ["coefficients", "Coefficients"],
  ["paths", "Paths"],
  ["diagnostics", "Diagnostics"],
  ["predict", "Predict"],
  ["rows", "Rows"],
  ["export", "Export"],
];

export function toolbar(studio: Studio): TemplateResult {
  const { history } = studio;
  // The fragment of the address belongs to links that hold work, so these do not change it.
  const link = ([id, title]: string[]): TemplateResult => {
    const go = (event: Event): void => {
      event.preventDefault();
      studio.reveal(id);
    };
    return html`<a href="#${id}" @click=${go}>${title}</a>`;
  };
  return html`<div class="toolbar">
    <nav aria-label="Contents">${CONTENTS.map(link)}</nav>
    ${button("Undo", () => studio.undo(), history.canUndo)}
    ${button("Redo", () => studio.redo(), history.canRedo)} ${filePicker(studio, "Open…")}
  </div>`;
}

export function heading(studio: Studio, work: Work): TemplateResult {
  const { keeper, exports } = studio;
  const { name, lines, columns } = work.table;
  const forget = button("Forget", () => studio.forget(keeper.id ?? "", name));
  const unstored = html`<p class="problem" role="alert">
    <span>This work, as it stands, will not survive a reload, because ${keeper.failure}.</span>
    ${button("Save it as a file", () => exports.file(work))}
    ${button("Store it again", () => keeper.retry(work))}
  </p>`;
  const state = keeper.failure
    ? "Not stored"
    : keeper.atRisk
      ? "Storing…"
      : "Stored in this browser";
  return html`<h1 id="title" tabindex="-1">${name}</h1>
    <p class="byline">
      <span>${plural(lines.length, "row")}, ${plural(columns.length, "column")}</span>
      <span class="kept"><span>${state}</span>${forget}</span>
    </p>
    ${keeper.failure && unstored}`;
}
