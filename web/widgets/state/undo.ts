/** Undo and redo: a history of whole states, with a step for each change to the reader's work. */
import { History } from "../../data/history.ts";
import { rowCount } from "../../data/table.ts";
import { areEdits, hasSameData } from "./columns.ts";
import type { WidgetState } from "./shared.ts";
import { type Cause, isSame, type Store } from "./store.ts";

export const cellsIn = ({ table }: WidgetState): number =>
  table ? table.columns.length * rowCount(table) : 0;

export class Undo {
  private history = new History(cellsIn);

  constructor(private readonly store: Store<WidgetState>) {
    store.watch((before, cause) => this.note(before, cause));
  }

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  get earlier(): readonly WidgetState[] {
    return this.history.earlier;
  }

  /** Begin a step whose changes are still to come, as amendments. */
  begin(): void {
    const { value } = this.store;
    if (value.table) this.record(value, { ...value });
  }

  /** Take these states, the oldest first, as all that led to the present one. */
  retrace(earlier: WidgetState[]): void {
    this.history = new History(cellsIn);
    for (const state of [...earlier, this.store.value]) this.history.observe(state);
  }

  undo(): void {
    this.restore(this.history.undo());
  }

  redo(): void {
    this.restore(this.history.redo());
  }

  private note(before: WidgetState, cause: Cause): void {
    const { store } = this;
    if (!before.table || !this.differsInWork(before)) return;
    // What a page gives is the page's affair, unless it replaces something that the reader did.
    const replacesWork = cause === "given" && (this.canUndo || this.canRedo);
    if (cause === "step" || replacesWork) this.record(before, store.value);
    else if (cause === "amend" && this.canUndo) this.history.observe(store.value, true);
  }

  /** Whether anything that Undo covers is different in that state from the present one. */
  private differsInWork(state: WidgetState): boolean {
    const { store } = this;
    return store
      .names(({ undoable }) => undoable)
      .some((name) => !isSame(Reflect.get(state, name), Reflect.get(store.value, name)));
  }

  private record(before: WidgetState, after: WidgetState): void {
    this.history.observe(before, true);
    this.history.observe(after);
  }

  /** Other data comes back with whatever suited it, such as its λ. Switches stay as they are. */
  private restore(state?: WidgetState): void {
    if (!state) return;
    const { store } = this;
    // A step that has changed no work chose an example, which never came.
    const isEdit = hasSameData(state, store.value)
      ? this.differsInWork(state)
      : areEdits(state.table, store.value.table);
    const names = store.names(({ undoable, perExample }) => undoable || (perExample && !isEdit));
    const changes = names.map((name) => [name, Reflect.get(state, name)]);
    store.change({ ...Object.fromEntries(changes), selected: undefined }, "restored");
  }
}
