import { html, nothing, type TemplateResult } from "lit";
import { type Problem, retryable } from "../../runtime/requests.ts";
import { Drawing, type Fold } from "../base/drawing.ts";
import editorStyles from "../code-editor/editor.css";
import type { Editor } from "../code-editor/editor.ts";
import { trouble } from "../code-editor/trouble.ts";
import { button, toggle } from "../controls/controls.ts";
import { deferred } from "../controls/deferred.ts";
import { Cell } from "./cell.ts";
import styles from "./figure.css";
import type { CellHost } from "./host.ts";
import { activityOf, attach, detach, interpreter, run, stop } from "./queue.ts";
import type { CodeResult } from "./result.ts";
import type { CodeState } from "./state.ts";
import { ACTIVITIES, sentenceFor, spokenResult } from "./words.ts";

/** A run that follows a drag goes unmentioned for this long. Most take a frame. */
const PATIENCE_MS = 300;

export class CodeFigure extends Drawing<CodeState> {
  declare protected readonly host: CellHost;
  readonly cell: Cell;
  private editor?: Editor;
  private editorRequest?: Promise<void>;
  private editorProblem?: Problem;
  private blamed?: CodeResult;
  private patience?: ReturnType<typeof setTimeout>;

  private readonly embedPanel = deferred(
    async () => new (await import("./embed-panel.ts")).CellEmbedPanel(this.host, this.cell),
    () => this.refresh(),
  );

  constructor(host: CellHost) {
    super(host, editorStyles + styles);
    this.cell = new Cell(host);
    host.addController({ hostUpdate: () => this.followData() });
  }

  get busy(): boolean {
    return !!activityOf(this.cell);
  }

  get problem(): Problem | undefined {
    const { fault, problem } = this.cell;
    return fault ? { message: fault } : (problem ?? this.editorProblem);
  }

  progress(): TemplateResult | typeof nothing {
    const awaited = activityOf(this.cell) === "starting" && interpreter.phase === "loading";
    return awaited ? interpreter.progress() : nothing;
  }

  /** The editor is most of a cell's download. Until it comes, the code can be read and run. */
  fetchEditor(): void {
    this.editorRequest ??= this.loadEditor().catch(({ message }) => {
      this.editorProblem = retryable(`The editor did not load. ${message}`, () => {
        this.editorProblem = this.editorRequest = undefined;
        this.refresh();
      });
      this.refresh();
    });
  }

  override draw(): void {
    const { editor } = this;
    const { draft, result } = this.cell;
    editor?.replace(draft.code);
    if (editor && result !== this.blamed) {
      this.blamed = result;
      editor.blame(result?.code === draft.code ? (result.error?.line ?? null) : null);
    }
    super.draw();
  }

  override connect(): void {
    super.connect();
    attach(this.cell);
    // One that comes back takes up its figure again. If that has gone, the next run says so.
    if (this.cell.result) this.cell.gather().catch(() => {});
  }

  /** A cell that is only being moved keeps its run, its variables and its curve. */
  override disconnect(): void {
    super.disconnect();
    queueMicrotask(() => {
      if (this.host.element.isConnected) return;
      detach(this.cell);
      this.cell.link.release();
    });
  }

  protected render(): TemplateResult {
    const { busy, cell } = this;
    const listing = html`<pre class="listing" tabindex="0" role="group" aria-label="Python code">${cell.draft.code}\n</pre>`;
    return html`<div class="desk">
      <div class="editor" part="editor">${this.editor?.element ?? listing}</div>
      <div class="row actions" part="toolbar">
        <span class="main">${button("Run", () => this.run(), !busy || cell.isCatchingUp)}</span>
        ${button("Stop", () => this.stop(), busy && !cell.isCatchingUp)}
        ${this.control("reset", this.resetButton())} ${this.shortcuts()}
        <span class="caption keys" id="keys">Shift+Enter runs. Esc, then Tab, leaves the editor.</span>
      </div>
      ${cell.result ? this.outcome(cell.result) : nothing}
    </div>`;
  }

  protected topics(): string[] {
    return [];
  }

  protected sentence(): string {
    const { cell } = this;
    const activity = activityOf(cell);
    if (activity && !cell.isCatchingUp) return ACTIVITIES[activity];
    return sentenceFor(cell, interpreter);
  }

  protected override announcement(): string {
    const { result, change, blockedBy } = this.cell;
    const isNews = result && !change && !blockedBy && !this.busy;
    return `${isNews ? spokenResult(result) : ""} ${this.sentence()}`.trim();
  }

  /** The cell is its own Python, so there is none to show. */
  protected override allFolds(): Fold[] {
    const embed = { name: "embed", label: "Embed", render: this.embedPanel };
    return this.host.element.embed ? [embed] : [];
  }

  private async loadEditor(): Promise<void> {
    const { Editor } = await import("../code-editor/editor.ts");
    const { root, element } = this.host;
    const { draft } = this.cell;
    const hadFocus = root.activeElement?.matches(".listing");
    const run = (): void => this.run();
    this.editor = new Editor(root, draft.code, {
      label: "Python code",
      keys: { "Shift-Enter": run, "Mod-Enter": run },
      onEdit: (code) => draft.edit(code),
    });
    this.refresh();
    await element.updateComplete;
    if (hadFocus) this.editor.focus();
  }

  private run(): void {
    if (!this.cell.fault) run(this.cell);
  }

  private stop(): void {
    this.set({ follow: undefined });
    stop(this.cell);
  }

  /** Run again on new data, if the reader has asked for that. */
  private followData(): void {
    const { cell } = this;
    if (this.busy) return;
    clearTimeout(this.patience);
    const isDue = cell.change === "data" && !!cell.link.data && !cell.problem && cell.isRepeatable;
    const wasCatchingUp = cell.isCatchingUp;
    cell.isCatchingUp = !!this.state.follow && isDue;
    if (wasCatchingUp !== cell.isCatchingUp) cell.redraw();
    if (!cell.isCatchingUp) return;
    this.patience = setTimeout(() => {
      cell.isCatchingUp = false;
      cell.announce();
    }, PATIENCE_MS);
    run(cell);
  }

  /** Reset loses nothing, since the same button then takes it back. */
  private resetButton(): TemplateResult {
    const { cell } = this;
    const { draft } = cell;
    const reset = (): void => {
      if (draft.isEdited) draft.reset();
      cell.clear();
    };
    const mayUndo = !draft.isEdited && !cell.result && draft.discarded !== undefined;
    return mayUndo
      ? button("Undo reset", () => draft.undoReset())
      : button("Reset", reset, !this.busy && (draft.isEdited || !!cell.result));
  }

  /** The ways to whatever the sentence speaks of. */
  private shortcuts(): TemplateResult {
    const { blockedBy, result, link } = this.cell;
    const { follow = false } = this.state;
    const goToCell = (): void => {
      blockedBy?.element.scrollIntoView({ block: "nearest" });
      blockedBy?.element.shadowRoot?.querySelector<HTMLElement>(".main button")?.focus();
    };
    const following = toggle("Follow the data", follow, (on) => this.set({ follow: on }), "yours");
    return html`${blockedBy ? button("Go to that cell", goToCell) : nothing}
    ${result?.curve ? button("Show the figure", () => link.showFigure()) : nothing}
    ${follow || (link.data && result?.outcome === "finished") ? this.control("follow", following) : nothing}`;
  }

  private outcome({ output, value, error, hints, notes, code }: CodeResult): TemplateResult {
    const { editor, cell } = this;
    const isOld = !cell.isCatchingUp && (this.busy || cell.change || cell.blockedBy);
    const goTo =
      editor && code === cell.draft.code ? (line: number) => editor.goTo(line) : undefined;
    return html`<div class="outcome ${isOld ? "old" : ""}">
      ${output ? html`<pre class="printed scroll-box" part="output" tabindex="0" role="group" aria-label="Output">${output}</pre>` : nothing}
      ${value ? html`<pre class="printed value scroll-box" part="value" tabindex="0" role="group" aria-label="Value">${value}</pre>` : nothing}
      ${trouble({ hints: [...hints, ...notes.map(({ text }) => text)], error }, goTo)}
    </div>`;
  }
}
