/** Undo and redo, by watching a table change. */
import type { Dataset } from "./dataset.ts";

const MOST_STEPS = 200;
/** A step on a million points keeps 16 MB, so large tables get fewer steps. */
const MOST_CELLS = 16_000_000;

export class History {
  private readonly past: Dataset[] = [];
  private future: Dataset[] = [];
  private present?: Dataset;

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Note the current table. With `amend`, a change joins the step before it. */
  observe(table: Dataset, amend = false): void {
    if (table === this.present) return;
    if (this.present && !amend) this.past.push(this.present);
    this.present = table;
    this.future = [];
    const cells = table.columns.length * table.columns[0].values.length;
    const steps = Math.min(MOST_STEPS, Math.max(1, Math.floor(MOST_CELLS / cells)));
    this.past.splice(0, this.past.length - steps);
  }

  undo(): Dataset | undefined {
    return this.move(this.past, this.future);
  }

  redo(): Dataset | undefined {
    return this.move(this.future, this.past);
  }

  private move(from: Dataset[], to: Dataset[]): Dataset | undefined {
    const table = from.pop();
    if (table && this.present) {
      to.push(this.present);
      this.present = table;
    }
    return table;
  }
}
