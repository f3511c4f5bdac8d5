/** The reader's work on one exercise: its editor, what is saved, and the last run. */

import type { CaseReport } from "../../data/replies/practice/grade.ts";
import type { Statement } from "../../data/replies/practice/statements.ts";
import { Editor } from "../code-editor/editor.ts";
import type { ExerciseResult } from "./result.ts";
import type { Ending, Request } from "./runner.ts";
import { Saved } from "./saved.ts";

export interface SheetEvents {
  refresh(): void;
  onRun(submit: boolean): void;
  /** The case that the state has on show, and a change to that. */
  chosen(): number | undefined;
  choose(index: number | undefined): void;
}

export class Sheet {
  readonly saved: Saved;
  result?: ExerciseResult;
  private made?: Editor;

  constructor(
    readonly exercise: Statement,
    private readonly root: ShadowRoot,
    private readonly events: SheetEvents,
  ) {
    this.saved = new Saved(exercise.name, exercise.stub, () => {
      this.made?.replace(this.saved.code);
      events.refresh();
    });
  }

  get editor(): Editor {
    const { saved, events } = this;
    this.made ??= new Editor(this.root, saved.code, {
      label: "Your Python code",
      keys: { "Mod-Enter": () => events.onRun(false), "Shift-Mod-Enter": () => events.onRun(true) },
      wraps: true,
      onEdit(code) {
        if (code !== saved.code) saved.save(code);
        events.refresh();
      },
    });
    return this.made;
  }

  get cases(): CaseReport[] {
    return this.result?.cases ?? this.exercise.cases;
  }

  /** The case on show, counted from 0. */
  get chosen(): number {
    const { cases } = this;
    const firstWrong = cases.findIndex(({ verdict }) => verdict !== "passed");
    return Math.min(this.events.chosen() ?? Math.max(firstWrong, 0), cases.length - 1);
  }

  get case(): CaseReport {
    return this.cases[this.chosen];
  }

  get error(): CaseReport["error"] {
    return this.result?.error ?? this.case.error;
  }

  /** The code has changed since the last run. */
  get edited(): boolean {
    return !!this.result && this.result.code !== this.saved.code;
  }

  choose(index: number | undefined): void {
    this.events.choose(index);
    this.editor.blame(this.edited ? null : (this.error?.line ?? null));
    this.events.refresh();
  }

  /** Put other code in the editor, and keep what was there as a draft. */
  replace(code: string): void {
    if (this.saved.code !== this.exercise.stub) this.saved.keep();
    this.editor.replace(code);
  }

  record({ code, submit }: Request, { outcome, report }: Ending): void {
    const { exercise, saved } = this;
    if (report?.score) saved.save(saved.code, report.score);
    const ungraded = { cases: exercise.cases, passed: 0, score: null, bonus: 0, numpyLine: null };
    const { cases } = report ?? ungraded;
    this.result = {
      ...(report ?? ungraded),
      exercise: exercise.name,
      action: submit ? "submit" : "run",
      outcome,
      code,
      total: cases.length,
      best: saved.best,
    };
    this.choose(undefined);
  }
}
