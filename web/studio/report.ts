/** The page from top to bottom. Each section is handed just what it shows and what it may do. */
import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Exporter } from "./export/exporter.ts";
import type { Figures } from "./figures/figures.ts";
import type { Importer } from "./import/importer.ts";
import { draftPanel } from "./reading/draft.ts";
import { changes, reading } from "./reading/summary.ts";
import { coefficients } from "./sections/coefficients.ts";
import { comparison } from "./sections/comparison.ts";
import { dock, selectedRow } from "./sections/dock.ts";
import { exports } from "./sections/exports.ts";
import { heading, toolbar } from "./sections/heading.ts";
import { diagnostics, paths, scatter } from "./sections/plots.ts";
import { predict } from "./sections/predict.ts";
import { predictors } from "./sections/predictors.ts";
import { listRows, type RowFilter, rows } from "./sections/rows.ts";
import { stored, storedElsewhere } from "./sections/stored.ts";
import { welcome } from "./sections/welcome.ts";
import type { Analysis } from "./state/analysis.ts";
import type { Editor } from "./state/editor.ts";
import type { Lists } from "./state/lists.ts";
import type { Notices } from "./state/notices.ts";
import type { Work } from "./state/work.ts";
import type { Autosave } from "./storage/autosave.ts";
import type { Viewport } from "./viewport.ts";
import type { Workspace } from "./workspace.ts";

interface Parts {
  started: boolean;
  editor: Editor;
  analysis: Analysis;
  figures: Figures;
  importer: Importer;
  exporter: Exporter;
  autosave: Autosave;
  workspace: Pick<Workspace, "forget">;
  notices: Notices;
  lists: Lists;
  viewport: Pick<Viewport, "reveal">;
}

export function report(parts: Parts): TemplateResult {
  const { started, editor, analysis, importer, exporter, autosave, workspace, notices } = parts;
  const { lists, viewport } = parts;
  const { work, change } = editor;
  const draft = draftPanel({ importer, lists });
  const showRows = (filter: RowFilter): void => listRows(filter, lists, viewport.reveal);
  const activity = importer.requests.task ?? exporter.requests.task ?? analysis.activity;
  const others = stored({
    listings: started ? autosave.listings.filter(({ id }) => id !== autosave.id) : [],
    besideOpenWork: !!work,
    persistent: autosave.persistent,
    open: (id) => importer.openStored(id),
    forget: (pieces) => workspace.forget(pieces),
  });
  const selected = work && selectedRow({ work, change, selection: editor, analysis, showRows });
  return html`${work ? openWork(parts, work, draft, showRows) : welcome({ importer, draft, started })}
    ${others} ${storedElsewhere(autosave.elsewhere)} ${dock({ activity, notices, selected })}`;
}

function openWork(
  parts: Parts,
  work: Work,
  draft: unknown,
  showRows: (filter: RowFilter) => void,
): TemplateResult {
  const { editor, analysis, importer, exporter, autosave, workspace, lists, viewport } = parts;
  const { change } = editor;
  const forget = (): unknown =>
    workspace.forget([{ id: autosave.id ?? "", name: work.table.name }]);
  return html`${toolbar({ history: editor, importer, unstored: !!autosave.failure, reveal: viewport.reveal })} ${draft}
    ${heading({ work, autosave, forget, saveAsFile: () => exporter.file(work) })}
    ${reading({ work, importer, lists })}
    ${predictors({ work, change, analysis, lists, showRows })}
    ${results(parts, work)}
    ${keyed(work.table, rows({ work, change, selection: editor, analysis, lists }))}
    ${exports({ work, exporter, ready: analysis.fit.current })}`;
}

function results(parts: Parts, work: Work): unknown[] {
  const { editor, analysis, figures, exporter, lists, viewport } = parts;
  const { design, method } = analysis;
  if (!design || analysis.rows.problem) return [];
  const { change } = editor;
  const plots = { work, change, design, analysis, figures, exporter };
  const fileChanges = changes(work, lists, viewport.reveal);
  return [
    coefficients({ work, change, design, method, fit: analysis.fit, lists, fileChanges }),
    comparison(analysis.comparison),
    paths(plots),
    scatter(plots),
    diagnostics(plots),
    predict({ work, change, design, method, prediction: analysis.prediction, lists }),
  ];
}
