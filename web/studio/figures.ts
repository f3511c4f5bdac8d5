/** The widgets on the page, and keeping their table, selection and λ in step with the studio's. */

import { type Column, type Table, type TextColumn, textColumn } from "../data/table.ts";
import type { Widget } from "../widgets/base/widget.ts";
import type { PathWidget } from "../widgets/path/element.ts";
import type { Matrix } from "./matrix.ts";
import type { Analysis } from "./state/analysis.ts";
import type { Editor } from "./state/editor.ts";
import { cellText, labelOf } from "./state/work.ts";

/** Beyond this many numbers or dates, only the selected point is named, in the dock. */
const MOST_LABELS = 100_000;

/** The controls that the studio leaves out of each widget. */
const HIDDEN = {
  fit: "examples squares your-line",
  path: "examples standardize mix",
  diagnostics: "examples",
};

export class Figures {
  private readonly widgets = new Map<string, Widget>();
  private readonly given = new Map<Widget, unknown[]>();
  private labels?: { of: Column; column: TextColumn };
  /** The λ that the path widget was last given, or was last seen to have. */
  private lambda?: PathWidget["lambda"];
  private followed?: object;

  private table?: Table;

  constructor(
    private readonly editor: Pick<Editor, "work" | "change" | "selected" | "select">,
    private readonly analysis: Pick<Analysis, "model" | "method">,
  ) {}

  /** Another table gets new widgets, so that nothing of the old one stays on show. */
  update(): void {
    const table = this.editor.work?.table;
    if (table === this.table) return;
    this.table = table;
    this.widgets.clear();
    this.given.clear();
    this.labels = this.lambda = this.followed = undefined;
  }

  /** The widget, made when it is first needed. */
  widget(name: keyof typeof HIDDEN): Widget {
    const known = this.widgets.get(name);
    if (known) return known;
    const widget = document.createElement(`fitscope-${name}`) as Widget;
    widget.hide = HIDDEN[name];
    widget.readonly = widget.embed = true;
    widget.addEventListener("fitscope-select", () => this.editor.select(widget.selected));
    if (name === "path") widget.addEventListener("fitscope-result", () => this.onSlide());
    this.widgets.set(name, widget);
    return widget;
  }

  scatter({ response, table }: Matrix, feature: Matrix["features"][number]): Widget {
    return this.feed(this.widget("fit"), [response, feature], () => {
      // The axes should not make room for a point that is out.
      const values = feature.values.map((x, row) => (Number.isNaN(response.values[row]) ? NaN : x));
      return { ...table, columns: [{ ...feature, values }, response] };
    });
  }

  diagnostics(matrix: Matrix): Widget {
    const names = this.names();
    return this.feed(this.widget("diagnostics"), [matrix, names], () => ({
      ...matrix.table,
      columns: [...matrix.table.columns, ...(names ? [names] : [])],
    }));
  }

  paths(matrix: Matrix): Widget {
    const widget = this.widget("path") as PathWidget;
    const { shown, current } = this.analysis.model;
    // While the slider is ahead of the model, it is not pulled back.
    if (current && shown && shown !== this.followed && widget.lambda === this.lambda) {
      const { method, lambda } = shown.reply;
      this.followed = shown;
      widget.lambda = this.lambda = lambda ?? undefined;
      if (method !== "ols") widget.validate = method;
    }
    return this.feed(widget, [matrix], () => matrix.table);
  }

  private feed(widget: Widget, inputs: unknown[], make: () => Table): Widget {
    const before = this.given.get(widget);
    if (inputs.some((input, i) => input !== before?.[i])) widget.table = make();
    this.given.set(widget, inputs);
    widget.selected = this.editor.selected;
    return widget;
  }

  private names(): TextColumn | undefined {
    const of = this.editor.work && labelOf(this.editor.work);
    if (of?.kind === "text") return of;
    if (!of || of.values.length > MOST_LABELS) return undefined;
    if (of !== this.labels?.of) {
      const cells = Array.from(of.values, (_, row) => cellText(of, row));
      this.labels = { of, column: textColumn(of.name, cells) };
    }
    return this.labels.column;
  }

  /** Under a penalty, the slider sets the model's λ. Under least squares it only explores. */
  private onSlide(): void {
    const { lambda, result } = this.widget("path") as PathWidget;
    const { method } = this.analysis;
    if (lambda === this.lambda || !result) return;
    this.lambda = lambda;
    if (method === "ols") return;
    const cv = result.cv?.of === method ? result.cv : undefined;
    const rule = lambda === cv?.lambdaMin ? "min" : lambda === cv?.lambda1se ? "1se" : undefined;
    this.editor.change({ method, penalty: rule ?? result.lambda }, "slide");
  }
}
