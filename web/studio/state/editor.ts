/** The open work, its undo history, and the selected row. */
import type { ReactiveControllerHost } from "lit";
import { History } from "../../data/history.ts";
import { areAlike, type Choices, type Work } from "./work.ts";

/** Changes with the same `gesture` in a row, such as a slider's, are undone as one. */
export type Change = (change: Partial<Choices>, gesture?: string) => void;

export interface Selection {
  readonly selected: number | null;
  select(row: number | null): void;
}

export interface Undoable {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  undo(): void;
  redo(): void;
}

/** How many values a step from `before` adds to memory. An edit shares the columns that it leaves. */
function cellsAdded({ table, choices }: Work, before?: Work): number {
  const shared = new Set(before?.table.columns.map(({ values }) => values));
  const columns = table.columns.filter(({ values }) => !shared.has(values)).length;
  return columns * table.lines.length + choices.excluded.length + choices.settings.length;
}

export class Editor implements Selection, Undoable {
  work?: Work;
  selected: number | null = null;
  private history = this.newHistory();
  private gesture?: string;

  /** `onEdit` hears of every change to the work that `start` was given. */
  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly onEdit: (work: Work) => void,
  ) {}

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  /** Turns to other work, or to none, with nothing to undo. */
  start(work?: Work): void {
    this.history = this.newHistory();
    if (work) this.history.observe(work);
    this.show(work);
  }

  /** The same work with its table edited or read again, as one more step to undo. */
  replaceTable(work: Work): void {
    this.history.observe(work);
    this.edit(work);
  }

  readonly change: Change = (change, gesture) => {
    if (!this.work) return;
    const work = { ...this.work, choices: { ...this.work.choices, ...change } };
    this.history.observe(work, !!gesture && gesture === this.gesture);
    this.edit(work);
    this.gesture = gesture;
  };

  undo(): void {
    this.edit(this.history.undo());
  }

  redo(): void {
    this.edit(this.history.redo());
  }

  /** A figure that has yet to follow an edit may offer a row that has gone. */
  select(row: number | null): void {
    const rows = this.work?.table.lines.length ?? 0;
    this.selected = row !== null && row < rows ? row : null;
    this.host.requestUpdate();
  }

  private newHistory(): History<Work> {
    return new History((work) => cellsAdded(work, this.work));
  }

  private edit(work?: Work): void {
    if (!work) return;
    this.show(work);
    this.onEdit(work);
  }

  private show(work?: Work): void {
    const [before, after] = [this.work?.table, work?.table];
    const hasSameRows = areAlike(before, after) && before?.lines === after?.lines;
    if (!hasSameRows) this.selected = null;
    this.work = work;
    this.gesture = undefined;
    this.host.requestUpdate();
  }
}
