/** The widgets on the page, and keeping their table and selection in step with the studio's. */
import { type Column, type Table, type TextColumn, textColumn } from "../../data/table.ts";
import type { Backend } from "../../runtime/backend.ts";
import type { Widget } from "../../widgets/base/widget.ts";
import type { PathWidget } from "../../widgets/path/element.ts";
import type { Analysis } from "../state/analysis.ts";
import type { Design } from "../state/description.ts";
import type { Editor } from "../state/editor.ts";
import { areAlike, cellText, type FileTable, labelOf } from "../state/work.ts";
import { describedTable, describing } from "./described.ts";
import { PathLink } from "./path-link.ts";

/** Beyond this many numbers or dates, only the selected point is named, in the dock. */
const MOST_LABELS = 100_000;

/** The controls that the studio leaves out of each widget. */
const HIDDEN = {
  path: "examples standardize mix match",
  diagnostics: "examples data readouts verdicts",
};

type Name = keyof typeof HIDDEN;

export class Figures {
  private readonly widgets = new Map<Name, Widget>();
  /** What each widget's table was made from. */
  private readonly given = new Map<Name, unknown[]>();
  private labels?: { of: Column; column: TextColumn };
  private pathLink?: PathLink;
  private table?: FileTable;

  constructor(
    private readonly backend: Backend,
    private readonly editor: Pick<Editor, "work" | "change" | "selected" | "select">,
    private readonly analysis: Pick<Analysis, "fit" | "model">,
  ) {}

  /** Another table gets new widgets, so that nothing of the old one stays on show. */
  update(): void {
    const table = this.editor.work?.table;
    const staysOnShow = areAlike(table, this.table);
    this.table = table;
    if (staysOnShow) return;
    this.widgets.clear();
    this.given.clear();
    this.labels = this.pathLink = undefined;
  }

  /** The widget, made when it is first needed. */
  widget(name: Name): Widget {
    const known = this.widgets.get(name);
    if (known) return known;
    const widget = document.createElement(`fitscope-${name}`) as Widget;
    widget.backend = describing(this.backend);
    widget.hide = HIDDEN[name];
    widget.readonly = true;
    widget.remember = false;
    widget.addEventListener("fitscope-select", () => this.editor.select(widget.selected));
    this.widgets.set(name, widget);
    return widget;
  }

  diagnostics(design: Design): void {
    const labels = this.labelColumn();
    this.feed("diagnostics", design, [labels], () => {
      const table = describedTable(this.backend, design);
      return labels ? { ...table, columns: [...table.columns, labels] } : table;
    });
  }

  paths(design: Design): void {
    this.pathLink ??= new PathLink(this.widget("path") as PathWidget, this.editor, this.analysis);
    this.pathLink.toWidget();
    this.feed("path", design, [], () => describedTable(this.backend, design));
  }

  private feed(name: Name, design: Design, others: unknown[], make: () => Table): void {
    const inputs = [design, ...others];
    const [widget, before] = [this.widget(name), this.given.get(name)];
    if (inputs.some((input, i) => input !== before?.[i])) widget.table = make();
    this.given.set(name, inputs);
    widget.selected = this.editor.selected;
    // A snippet holds only the columns, so it would show another fit.
    widget.embed = design.intercept && !design.model.weights;
  }

  private labelColumn(): TextColumn | undefined {
    const of = this.editor.work && labelOf(this.editor.work);
    if (of?.kind === "text") return of;
    if (!of || of.values.length > MOST_LABELS) return undefined;
    if (of !== this.labels?.of) {
      const cells = Array.from(of.values, (_, row) => cellText(of, row));
      this.labels = { of, column: textColumn(of.name, cells) };
    }
    return this.labels.column;
  }
}
