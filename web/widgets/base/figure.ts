/** What every figure of a table shares: its replies, its examples, Undo, Embed and its credit. */
import { html, nothing } from "lit";
import type { Sample } from "../../data/sample.ts";
import { plural } from "../../plot/format.ts";
import type { Shown } from "../../runtime/requests.ts";
import { button, menu } from "../controls/controls.ts";
import { deferred } from "../controls/deferred.ts";
import type { Embeddable } from "../embedding/capture.ts";
import { holdsDates } from "../state/columns.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Asker } from "./answers.ts";
import { Drawing, type Fold } from "./drawing.ts";
import { fetchExample } from "./examples.ts";
import { besideFigure, type FileNotes, fileNotes } from "./file-notes.ts";
import type { FigureHost } from "./hosts.ts";
import { previewsOf } from "./previews.ts";
import type { ViewRequest } from "./query.ts";

/** How long a drawing waits for Python, so that a point and its line move together. */
const PATIENCE_MS = 24;

export abstract class Figure<State extends WidgetState, Reply, Result>
  extends Drawing<State>
  implements Asker
{
  declare protected readonly host: FigureHost<State, Reply>;
  private drawn?: unknown;
  private lateDraw?: ReturnType<typeof setTimeout>;

  private readonly embedPanel = deferred(
    async () => new (await import("../embedding/panel.ts")).EmbedPanel(this.embeddable),
    () => this.refresh(),
  );

  constructor(host: FigureHost<State, Reply>, styles: string) {
    super(host, styles);
    host.root.addEventListener("keydown", (event) => this.onUndoKey(event as KeyboardEvent));
  }

  /** The view's keyword arguments besides `sample`, for the current state. */
  abstract options(sample: Sample): object;

  /** The element's `result`. */
  abstract result(shown: Shown<Reply>): Result;

  /** Whatever picks the result out of a reply with no help from Python, such as a slider's stop. */
  get position(): unknown {
    return undefined;
  }

  /** Change any setting that depends on the reply on show. It is called before `options`. */
  reconcile(): void {}

  /** The data that a code cell gets. A figure that makes its own has none until Python answers. */
  lent(sample: Sample): Sample | undefined {
    return sample;
  }

  /** What the open panels need of other views. */
  panelRequests(): ViewRequest[] {
    return [];
  }

  /** What a snippet is made from. */
  get embeddable(): Embeddable {
    return {
      ...this.host,
      sentence: () => this.sentence(),
      settings: () => this.settingsToEmbed(),
      builtInPreviews: async (name) => previewsOf(await fetchExample(name, this.host.kind.view)),
    };
  }

  /** The columns as they now stand, which during a drag is ahead of `shown`. */
  protected get sample(): Sample | undefined {
    return this.host.answers.sample;
  }

  /** The reply to draw, with the sample that it answers. */
  protected get shown(): Shown<Reply> | undefined {
    return this.host.answers.shown;
  }

  /** The opacity for what is drawn from `shown`, which fades once it is plainly out of date. */
  protected get freshness(): number {
    return this.host.answers.faded ? 0.3 : 1;
  }

  /** Whether the reader can edit points, in which case Undo is there from the start. */
  protected get editsPoints(): boolean {
    return false;
  }

  /** A menu of built-in examples, as [name, title], and the Undo that makes it safe to use. */
  protected examplesAndUndo(choices: [name: string, title: string][]): unknown {
    const current = this.state.table?.example ?? "";
    const listed = choices.some(([name]) => name === current);
    const all: typeof choices = listed ? choices : [[current, current || "Your data"], ...choices];
    const examples = menu("Example", all, current, (name) => this.chooseExample(name));
    const { canUndo, canRedo } = this.host.undo;
    const buttons = html`${button("Undo", () => this.travel("undo"), canUndo)}
      ${button("Redo", () => this.travel("redo"), canRedo)}`;
    return html`${this.control("examples", examples)}
      ${this.editsPoints || canUndo || canRedo ? this.control("undo", buttons) : nothing}`;
  }

  protected chooseExample(name: string): void {
    const suitedTheOld = this.host.store.cleared(({ perExample }) => perExample);
    this.host.showExample(name);
    this.set(suitedTheOld, "amend");
  }

  protected settingsToEmbed(): Partial<State> {
    return this.host.store.portable(this.state);
  }

  /** Whether a column holds dates, for its axis. */
  protected holdsDates(name: string): boolean {
    return holdsDates(this.state.table, name);
  }

  /** An open panel's code comes first, as it is what the reader has just asked about. */
  protected topics(): string[] {
    const { panels, main } = this.host.answers;
    return [...panels, main].flatMap(
      ({ shown }) => (shown?.reply as { topics?: string[] })?.topics ?? [],
    );
  }

  protected override get credit(): string | undefined {
    return this.state.table?.credit;
  }

  private get fileNotes(): FileNotes {
    const { table, x } = this.state;
    return fileNotes(table, this.sample, { x, most: this.host.kind.most });
  }

  protected override caveats(): unknown {
    return besideFigure(this.fileNotes);
  }

  /** It cannot be hidden: a figure that opens as its reader left it must offer the author's. */
  protected override footnote(): unknown {
    const { memory } = this.host;
    return memory.recalled
      ? button("Start afresh", () => memory.startAfresh(), memory.differs)
      : nothing;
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
      ...(this.host.offersEmbed() ? [embed] : []),
    ];
  }

  /** Paint the plots: now, or when Python answers if it is about to. */
  override draw(answerExpected = false): void {
    if (answerExpected && this.drawn === this.shown) {
      this.lateDraw ??= setTimeout(() => this.draw(), PATIENCE_MS);
      return;
    }
    clearTimeout(this.lateDraw);
    this.lateDraw = undefined;
    this.drawn = this.shown;
    super.draw();
  }

  /** The rows may have changed, so none stays selected. */
  private travel(direction: "undo" | "redo"): void {
    this.host.select(undefined);
    this.host.undo[direction]();
  }

  /** The keys work wherever the focus is in the figure, except where they undo typing. */
  private onUndoKey(event: KeyboardEvent): void {
    const { ctrlKey, metaKey, altKey, shiftKey, target } = event;
    if (!(ctrlKey || metaKey) || altKey) return;
    if ((target as Element).matches("textarea, [type=text]")) return;
    const key = event.key.toLowerCase();
    const { canUndo, canRedo } = this.host.undo;
    if (key === "z" && !shiftKey && canUndo) this.travel("undo");
    else if ((key === "y" || (key === "z" && shiftKey)) && canRedo) this.travel("redo");
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
