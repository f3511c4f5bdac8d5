/** What every figure of a table shares: its examples, its credit, and its wait for Python. */
import { html } from "lit";
import { plural } from "../../plot/format.ts";
import { menu } from "../controls/controls.ts";
import { isOn } from "./attributes.ts";
import { deferred } from "./deferred.ts";
import { Drawing, type Fold } from "./drawing.ts";
import { besideFigure, type FileNotes, fileNotes } from "./file-notes.ts";
import type { Widget } from "./widget.ts";

export type { Fold } from "./drawing.ts";

/** How long a drawing waits for Python, so that a point and its line move together. */
const PATIENCE_MS = 24;

export abstract class Figure<Host extends Widget = Widget> extends Drawing<Host> {
  private drawn?: unknown;
  private lateDraw?: ReturnType<typeof setTimeout>;

  private readonly embedPanel = deferred(
    async () =>
      new (await import("../embedding/panel.ts")).EmbedPanel(this.widget, () => this.sentence()),
    () => this.refresh(),
  );

  /** Arguments for the view that depend on the figure's own state, such as an open fold. */
  options(): object {
    return {};
  }

  /** Whether something on show needs Python even though the widget has a preview. */
  get needsPython(): boolean {
    return false;
  }

  /** A menu of built-in examples, as [name, title]. `reset` clears what suited only the last one. */
  protected examples(choices: [name: string, title: string][], reset?: () => void): unknown {
    const current = this.widget.table?.example ?? "";
    const listed = choices.some(([name]) => name === current);
    const all: typeof choices = listed ? choices : [[current, current || "Your data"], ...choices];
    const choose = (name: string): void => {
      reset?.();
      this.widget.showExample(name);
    };
    return this.control("examples", menu("Example", all, current, choose));
  }

  /** Whether a column holds dates, for its axis. */
  holdsDates(name: string): boolean {
    return !!this.widget.table?.columns.some((c) => c.name === name && c.kind === "date");
  }

  protected override get credit(): string | undefined {
    return this.widget.table?.credit;
  }

  private get fileNotes(): FileNotes {
    const { table, sample, x, kind } = this.widget;
    return fileNotes(table, sample, { x, most: kind.most });
  }

  protected override caveats(): unknown {
    return besideFigure(this.fileNotes);
  }

  /** Notes on a file cannot be hidden, because they change what the figure means. */
  protected override allFolds(): Fold[] {
    const notes = this.fileNotes.all;
    const label = `${plural(notes.length, "note")} on the file`;
    const render = (): unknown => notes.map((note) => html`<p>${note}</p>`);
    const embed = { name: "embed", label: "Embed", render: this.embedPanel };
    return [
      ...(notes.length ? [{ name: "file", label, render }] : []),
      ...super.allFolds(),
      ...(isOn(this.widget.embed) ? [embed] : []),
    ];
  }

  /** Paint the plots: now, or when Python answers if it is about to. */
  override draw(answerExpected = false): void {
    if (answerExpected && this.drawn === this.widget.shown) {
      this.lateDraw ??= setTimeout(() => this.draw(), PATIENCE_MS);
      return;
    }
    clearTimeout(this.lateDraw);
    this.lateDraw = undefined;
    this.drawn = this.widget.shown;
    super.draw();
  }
}
