/** The open work, its undo history, and the selected row. */
import type { ReactiveControllerHost } from "lit";
import { History } from "../../data/history.ts";
import type { Choices, Work } from "./work.ts";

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

const MOST_CELLS_REREAD = 10_000_000;

const newHistory = (): History<Work> =>
  new History(({ choices }) => choices.excluded.length + choices.settings.length);

export class Editor implements Selection, Undoable {
  work?: Work;
  selected: number | null = null;
  private history = newHistory();
  private gesture?: string;
  private cellsReread = 0;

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
    this.history = newHistory();
    this.cellsReread = 0;
    if (work) this.history.observe(work);
    this.show(work);
  }

  /** The same work on another reading of its file, as one more step to undo. */
  replaceTable(work: Work): void {
    const cells = work.table.lines.length * work.table.columns.length;
    // Every reading keeps a table of its own, so Undo reaches back over few large ones.
    if (this.cellsReread + cells > MOST_CELLS_REREAD) this.start(this.work);
    this.cellsReread += cells;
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

  select(row: number | null): void {
    this.selected = row;
    this.host.requestUpdate();
  }

  private edit(work?: Work): void {
    if (!work) return;
    this.show(work);
    this.onEdit(work);
  }

  private show(work?: Work): void {
    if (work?.table !== this.work?.table) this.selected = null;
    this.work = work;
    this.gesture = undefined;
    this.host.requestUpdate();
  }
}
