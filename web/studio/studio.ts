/** The studio's element. It makes the parts, joins them, and has page.ts draw them. */
import { LitElement, type TemplateResult } from "lit";
import { pageBackend } from "../runtime/worker-backend.ts";
import { Exporter } from "./export/exporter.ts";
import { Figures } from "./figures/figures.ts";
import { listenForFiles } from "./import/drop-and-paste.ts";
import { Importer } from "./import/importer.ts";
import { page } from "./page.ts";
import { listenForUndo } from "./shortcuts.ts";
import { Analysis } from "./state/analysis.ts";
import { FormulaEntry } from "./state/formula-entry.ts";
import { Notices } from "./state/notices.ts";
import { ViewState } from "./state/view-state.ts";
import { Viewport } from "./viewport.ts";
import { Workspace } from "./workspace.ts";

export class Studio extends LitElement {
  /** The stored work has been looked for, so an empty studio is truly empty. */
  started = false;

  readonly notices = new Notices(this);
  readonly viewState = new ViewState(this);
  readonly viewport = new Viewport(this);
  readonly workspace = new Workspace(this, this.notices, () => {
    this.viewState.reset();
    if (this.started) this.viewport.revealTitle();
  });
  readonly editor = this.workspace.editor;
  readonly autosave = this.workspace.autosave;
  readonly analysis = new Analysis(this, pageBackend, (section): boolean => {
    if (this.exporter.reported.includes(section)) return true;
    // The dock shows the selected row, with its residual, wherever the page is scrolled to.
    return this.viewport.shows(section) || (section === "rows" && this.editor.selected !== null);
  });
  readonly entry = new FormulaEntry(this, pageBackend, this.editor);
  readonly figures = new Figures(pageBackend, this.editor, this.analysis);
  readonly exporter: Exporter = new Exporter(this, pageBackend, this.analysis, this.notices);
  readonly importer = new Importer(this, {
    editor: this.editor,
    storage: this.autosave,
    notices: this.notices,
    open: (work, stored) => this.workspace.open(work, stored),
    reveal: this.viewport.reveal,
  });

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override async firstUpdated(): Promise<void> {
    listenForUndo(this.editor);
    listenForFiles(this.importer, (over) => this.toggleAttribute("dropping", over));
    addEventListener("popstate", () => this.importer.openAddress());
    // Python loads while the user is still looking for their file.
    pageBackend.call(this, { view: "studio.ready", state: {} }).catch(() => {});
    await this.importer.openAddress();
    this.started = true;
    this.requestUpdate();
  }

  protected override willUpdate(): void {
    this.analysis.update(this.editor.work);
    this.figures.update();
  }

  protected override render(): TemplateResult {
    return page(this);
  }
}
