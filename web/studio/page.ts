/** The page: the model's controls, and beside them the sections that apply. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { section } from "./controls/layout.ts";
import type { Exporter } from "./export/exporter.ts";
import type { Figures } from "./figures/figures.ts";
import type { Importer } from "./import/importer.ts";
import { panel } from "./panel/panel.ts";
import { draftPanel } from "./reading/draft.ts";
import { reading } from "./reading/summary.ts";
import { dock, selectedRow } from "./sections/dock.ts";
import { heading, type Listed, lifetime, toolbar } from "./sections/heading.ts";
import { OF_THE_MODEL, OF_THE_WORK } from "./sections/index.ts";
import { awaitsRows, listRows } from "./sections/rows.ts";
import { rowsInUse } from "./sections/rows-in-use.ts";
import type { RowFilter, Section, WorkContext } from "./sections/section.ts";
import { stored, storedElsewhere } from "./sections/stored.ts";
import { welcome } from "./sections/welcome.ts";
import type { Analysis } from "./state/analysis.ts";
import type { Editor } from "./state/editor.ts";
import type { FormulaEntry } from "./state/formula-entry.ts";
import type { Notices } from "./state/notices.ts";
import type { ViewState } from "./state/view-state.ts";
import { isTyped, type Work } from "./state/work.ts";
import type { Autosave } from "./storage/autosave.ts";
import type { Viewport } from "./viewport.ts";
import type { Workspace } from "./workspace.ts";

interface Parts {
  started: boolean;
  editor: Editor;
  entry: FormulaEntry;
  analysis: Analysis;
  figures: Figures;
  importer: Importer;
  exporter: Exporter;
  autosave: Autosave;
  workspace: Pick<Workspace, "forget">;
  notices: Notices;
  viewState: ViewState;
  viewport: Pick<Viewport, "reveal" | "shows">;
}

type Drawn = Listed & { content: TemplateResult };

export function page(parts: Parts): TemplateResult {
  const { started, editor, entry, analysis, importer, exporter, notices, viewState } = parts;
  const context = editor.work && contextFor(parts, editor.work);
  const body = context
    ? workbench(parts, context)
    : html`${welcome({ importer, draft: draftPanel({ importer, viewState }), started })} ${otherWork(parts)}`;
  // Only now, since sections ask for their results as they are drawn.
  const tasks = [importer, exporter, entry].map(({ requests }) => requests.task);
  const activity = tasks.find(Boolean) ?? analysis.activity;
  return html`${body} ${dock({ activity, notices, selected: context && selectedRow(context) })}`;
}

function contextFor(parts: Parts, work: Work): WorkContext {
  const { editor, analysis, figures, exporter, notices, viewState } = parts;
  const { reveal } = parts.viewport;
  const showRows = (filter: RowFilter): void => listRows(filter, viewState, reveal);
  const tools = { analysis, figures, exporter, notices, viewState, reveal, showRows };
  const replaceTable = (edited: Work): void => editor.replaceTable(edited);
  const openText = (text: string): unknown => parts.importer.openText(text);
  return { work, change: editor.change, replaceTable, openText, selection: editor, ...tools };
}

function draw<Given>(sections: Section<Given>[], given: Given): Drawn[] {
  return sections
    .filter(({ applies }) => applies?.(given) ?? true)
    .map(({ id, title, label = title, render, tools }) => {
      return { id, label, content: section(id, title, render(given), tools?.(given)) };
    });
}

function sectionsFor(context: WorkContext): Drawn[] {
  const { model, design, rows, fit, table = context.work.table } = context.analysis;
  const work = table === context.work.table ? context.work : { ...context.work, table };
  const hasResults = model && design && !rows.problem && !fit.problem && !awaitsRows(context);
  const results = hasResults ? draw(OF_THE_MODEL, { ...context, work, model, design }) : [];
  const [grid, ...others] = draw(OF_THE_WORK, context);
  // Someone who is typing a table works above its results.
  return isTyped(work.table) ? [grid, ...results, ...others] : [...results, grid, ...others];
}

function workbench(parts: Parts, context: WorkContext): TemplateResult {
  const { editor, entry, importer, exporter, autosave, workspace, viewState, viewport } = parts;
  const { work } = context;
  const forget = (): unknown =>
    workspace.forget([{ id: autosave.id ?? "", name: work.table.name }]);
  const sections = sectionsFor(context);
  // As a rule with :has(), this would restyle all the results whenever the focus moved.
  const hasFewTyped = isTyped(work.table) && work.table.columns.length <= 3;
  return html`${toolbar({ sections, history: editor, importer, unstored: !!autosave.failure, viewport })}
    ${draftPanel({ importer, viewState })}
    <div class="workbench">
      <div class="about">
        ${heading({ work, autosave, forget, startEmpty: () => importer.openEmpty(), saveAsFile: () => exporter.file(work) })}
        ${reading({ work, importer, viewState })}
      </div>
      ${panel(context, entry)}
      <div class="results ${hasFewTyped ? "few-typed" : ""}">
        ${isTyped(work.table) ? nothing : rowsInUse(context)} ${repeat(
          sections,
          ({ id }) => id,
          ({ content }) => content,
        )}
        ${autosave.failure ? nothing : lifetime(autosave.persistent)} ${otherWork(parts)}
      </div>
    </div>`;
}

function otherWork({ started, editor, importer, autosave, workspace }: Parts): unknown[] {
  const here = stored({
    listings: started ? autosave.listings.filter(({ id }) => id !== autosave.id) : [],
    besideOpenWork: !!editor.work,
    persistent: autosave.persistent,
    open: (id) => importer.openStored(id),
    forget: (pieces) => workspace.forget(pieces),
  });
  return [here, storedElsewhere(autosave.elsewhere)];
}
