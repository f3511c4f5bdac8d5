/** Undo and redo, by watching a table, or any other state, change. */
import { rowCount, type Table } from "./table.ts";

const MOST_STEPS = 200;
/** A step on a million points keeps 16 MB, so large tables get fewer steps. */
const MOST_CELLS = 16_000_000;

const cellsInTable = (table: Table): number => table.columns.length * rowCount(table);

export class History<State = Table> {
  private readonly past: State[] = [];
  private future: State[] = [];
  private present?: State;

  /** `cellsIn` says how much a step keeps in memory. */
  constructor(private readonly cellsIn = cellsInTable as (state: State) => number) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** What Undo would go back to, the oldest first. */
  get earlier(): readonly State[] {
    return this.past;
  }

  /** Note the current state. With `amend`, a change joins the step before it. */
  observe(state: State, amend = false): void {
    if (state === this.present) return;
    if (this.present && !amend) this.past.push(this.present);
    this.present = state;
    this.future = [];
    const steps = Math.min(MOST_STEPS, Math.max(1, Math.floor(MOST_CELLS / this.cellsIn(state))));
    this.past.splice(0, this.past.length - steps);
  }

  undo(): State | undefined {
    return this.move(this.past, this.future);
  }

  redo(): State | undefined {
    return this.move(this.future, this.past);
  }

  private move(from: State[], to: State[]): State | undefined {
    const state = from.pop();
    if (state && this.present) {
      to.push(this.present);
      this.present = state;
    }
    return state;
  }
}
