import site from "fitscope:site";
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Statement } from "../../data/replies/practice/statements.ts";
import { assetUrl, fetchStored } from "../../runtime/download.ts";
import { Drawing, type Fold } from "../base/drawing.ts";
import type { DrawingHost } from "../base/hosts.ts";
import editorStyles from "../code-editor/editor.css";
import { button, menu } from "../controls/controls.ts";
import { withCode } from "../controls/inline-code.ts";
import { details, picker } from "./details.ts";
import styles from "./figure.css";
import { describe, paint } from "./picture.ts";
import type { ExerciseResult } from "./result.ts";
import { Runner } from "./runner.ts";
import type { Draft } from "./saved.ts";
import { Sheet } from "./sheet.ts";
import type { ExerciseState } from "./state.ts";
import { sentenceFor } from "./words.ts";

const SECONDS = 10;
const FULL_MARKS = 100;
const COMMAND_KEY = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

export class ExerciseFigure extends Drawing<ExerciseState> {
  readonly runner = new Runner(this.host.requestUpdate);
  private readonly sheets: Sheet[];
  private sheet: Sheet;
  private readonly lines = this.plot({
    paint: (plot) => paint(plot, this.sheet.case),
    describe: () => describe(this.sheet.case),
  });

  static async create(host: DrawingHost<ExerciseState>): Promise<ExerciseFigure> {
    const files = Object.values(site.exercises).map(assetUrl);
    return new ExerciseFigure(host, await Promise.all(files.map(fetchStored<Statement>)));
  }

  private constructor(host: DrawingHost<ExerciseState>, exercises: Statement[]) {
    super(host, editorStyles + styles);
    const events = {
      refresh: () => this.refresh(),
      onRun: (submit: boolean) => this.run(submit),
      chosen: () => this.state.case,
      choose: (index?: number) => this.set({ case: index }),
    };
    this.sheets = exercises.map((one) => new Sheet(one, host.root, events));
    this.sheet = this.sheets[0];
  }

  get result(): ExerciseResult | undefined {
    return this.sheet.result;
  }

  /** Turn to the state's exercise. */
  follow(mayStartPython: boolean): void {
    const { sheets, state } = this;
    const sheet = sheets.find(({ exercise }) => exercise.name === state.exercise) ?? sheets[0];
    if (sheet !== this.sheet) this.runner.stop();
    this.sheet = sheet;
    if (mayStartPython) this.runner.warm();
  }

  override connect(): void {
    super.connect();
    for (const { saved } of this.sheets) saved.connect();
  }

  override disconnect(): void {
    super.disconnect();
    for (const { saved } of this.sheets) saved.disconnect();
    this.runner.close();
  }

  protected render(): TemplateResult {
    const { sheet, runner } = this;
    const { exercise, saved } = sheet;
    const statement = html`<div class="statement" part="statement">
      <p>${withCode(exercise.statement)}</p>
      <p class="formula">${exercise.formula}</p>
    </div>`;
    const reset = button("Reset", () => sheet.replace(exercise.stub), saved.code !== exercise.stub);
    // After an error there is no line to draw, and the traceback needs the room.
    const plot = sheet.error ? nothing : this.control("plot", this.lines.element);
    return html`${this.toolbar()}
      <div class="desk">
        <div class="work">
          ${this.control("statement", statement)}
          <div class="editor" part="editor">${sheet.editor.element}</div>
          <div class="row actions" part="toolbar">
            ${button("Run", () => this.run(false), !runner.busy)}
            <span class="main">${button("Submit", () => this.run(true), !runner.busy)}</span>
            ${button("Stop", () => runner.stop(), runner.busy)} ${this.control("reset", reset)}
            <span class="caption end">${saved.safe ? "Saved" : nothing}</span>
          </div>
          <p class="caption keys" id="keys">
            ${COMMAND_KEY}+Enter runs, and with Shift submits. Esc, then Tab, leaves the editor.
          </p>
          ${saved.warning ? html`<p class="hint warning" role="alert">${saved.warning}</p>` : nothing}
        </div>
        <div class="outcome">
          ${picker(sheet)}
          <div class="panes">
            ${plot} ${keyed(sheet.case, details(sheet))}
          </div>
        </div>
      </div>`;
  }

  protected topics(): string[] {
    return ["grader"];
  }

  protected sentence(): string {
    const { runner, sheet } = this;
    if (runner.busy) return runner.running ? "Running your code…" : "Waiting for Python…";
    return `${sheet.edited ? "Before your latest edit: " : ""}${sentenceFor(sheet.result)}`;
  }

  protected override announcement(): string {
    const { result, case: one } = this.sheet;
    if (this.runner.busy) return this.sentence();
    const hints = [...(result?.hints ?? []), ...(one.hints ?? [])];
    return result ? [sentenceFor(result), ...hints].join(" ").replaceAll("`", "") : "";
  }

  protected override folds(): Fold[] {
    const { exercise, saved } = this.sheet;
    const solution = (): TemplateResult =>
      html`<pre tabindex="0" role="region" aria-label="A solution">${exercise.solution}</pre>`;
    const drafts = (): unknown => {
      const all = saved.drafts();
      return all.length
        ? all.map((draft, i) => this.draft(draft, i + 1))
        : html`<p class="muted">None yet. Whatever Reset replaces is kept here.</p>`;
    };
    return [
      { name: "solution", label: "Show a solution", render: solution },
      { name: "drafts", label: "Drafts", render: drafts },
    ];
  }

  private draft(draft: Draft, number: number): TemplateResult {
    const { sheet } = this;
    const discard = (): void => {
      sheet.saved.discard(draft);
      this.refresh();
    };
    return html`<div class="row">
        <b>Draft ${number}</b> ${button("Restore", () => sheet.replace(draft.code))}
        ${button("Delete", discard)}
      </div>
      <pre tabindex="0" role="region" aria-label="Draft ${number}">${draft.code}</pre>`;
  }

  private toolbar(): TemplateResult {
    const { sheet } = this;
    const choices = this.sheets.map(({ exercise, saved }, i): [string, string] => [
      exercise.name,
      `${i + 1}. ${exercise.title}${saved.best >= FULL_MARKS ? " ✓" : ""}`,
    ]);
    const { best } = sheet.saved;
    const score = html`<p class="score end ${best >= FULL_MARKS ? "passed" : "muted"}" part="score">
      Best: <b>${best}</b>
    </p>`;
    return html`<div class="row heading" part="toolbar">
      ${
        this.shows("exercises")
          ? menu("Exercise", choices, sheet.exercise.name, (exercise) =>
              this.set({ exercise, case: undefined }),
            )
          : html`<b>${sheet.exercise.title}</b>`
      }
      ${this.control("score", score)}
    </div>`;
  }

  private run(submit: boolean): void {
    const { sheet } = this;
    const { timeLimit: seconds = SECONDS, seed = Math.floor(Math.random() * 2 ** 30) } = this.state;
    this.set({ seed });
    const request = { name: sheet.exercise.name, code: sheet.saved.code, submit, seed, seconds };
    this.runner.run(request, (ending) => sheet.record(request, ending));
  }
}
