/** What a section of the results is, and what it is handed. index.ts lists them. */
import type { Exporter } from "../export/exporter.ts";
import type { Figures } from "../figures/figures.ts";
import type { Analysis } from "../state/analysis.ts";
import type { Design } from "../state/description.ts";
import type { Change, Selection } from "../state/editor.ts";
import type { FullModel } from "../state/model.ts";
import type { Notices } from "../state/notices.ts";
import type { ViewState } from "../state/view-state.ts";
import type { Work } from "../state/work.ts";
import type { Reveal } from "../viewport.ts";

export type RowFilter = "all" | "in" | "out" | "excluded";

/** What there is as soon as work is open. */
export interface WorkContext {
  work: Work;
  change: Change;
  /** Puts work with an edited table in its place, as a step to undo. */
  replaceTable(work: Work): void;
  /** Reads text as a file, into new work. */
  openText(text: string): void;
  selection: Selection;
  analysis: Analysis;
  figures: Figures;
  exporter: Exporter;
  notices: Notices;
  viewState: ViewState;
  reveal: Reveal;
  showRows(filter: RowFilter): void;
}

/** What there is once the model has a design. For a moment after a change, that is the old one. */
export interface ModelContext extends WorkContext {
  model: FullModel;
  design: Design;
}

export interface Section<Given = ModelContext> {
  id: string;
  title: string;
  /** Its name in the contents, if the title is too long for that. */
  label?: string;
  /** A section that does not apply is absent. */
  applies?(given: Given): boolean;
  render(given: Given): unknown;
  /** What stands beside its title. */
  tools?(given: Given): unknown;
}
