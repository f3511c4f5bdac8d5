/** What is unfolded, searched for or pasted to predict for. None of this is part of the work. */
import type { ReactiveControllerHost } from "lit";
import type { ReadOptions } from "../../data/replies/studio/read.ts";

/** A file to predict for, or else pasted `text`. */
export interface NewRows {
  data: Uint8Array;
  name: string;
  options: ReadOptions;
  text?: string;
}

export class ViewState {
  newRows?: NewRows;
  private readonly filters = new Map<string, string>();
  private readonly expanded = new Set<string>();

  constructor(private readonly host: ReactiveControllerHost) {}

  /** What is typed in a list's search box, or chosen in its menu. */
  filter(list: string): string | undefined {
    return this.filters.get(list);
  }

  setFilter(list: string, filter: string): void {
    this.filters.set(list, filter);
    this.host.requestUpdate();
  }

  isExpanded(list: string): boolean {
    return this.expanded.has(list);
  }

  setExpanded(list: string, expanded: boolean): void {
    if (expanded) this.expanded.add(list);
    else this.expanded.delete(list);
    this.host.requestUpdate();
  }

  setNewRows(rows: NewRows | undefined): void {
    this.newRows = rows;
    this.host.requestUpdate();
  }

  reset(): void {
    this.newRows = undefined;
    this.filters.clear();
    this.expanded.clear();
  }
}
