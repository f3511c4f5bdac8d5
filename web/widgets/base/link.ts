/** Widgets with the same `link` attribute share one table and one selection. */
import type { ReactiveController } from "lit";
import { areEdits } from "../state/columns.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Cause, Store } from "../state/store.ts";
import type { DataSource } from "./data-source.ts";
import type { Placement } from "./placement.ts";

/** Those that are on the page, in the order that they came. */
const attached = new Set<Link>();
let revisions = 0;

export class Link implements ReactiveController {
  /** Tells which of two widgets has the later table, after one has been away. 0 is none. */
  private revision = 0;
  private receiving = false;

  constructor(
    private readonly store: Store<WidgetState>,
    private readonly placement: Store<Placement>,
    private readonly source: DataSource,
    private readonly refresh: () => void,
  ) {
    store.watch((before, cause) => this.onChange(before, cause));
    placement.watch(({ link }) => link !== placement.value.link && this.join());
  }

  /** The source to fetch from. A group's first table comes from the first that names one. */
  get supplier(): DataSource {
    if (!this.source.untouched) return this.source;
    const sources = this.group.map(({ source }) => source);
    return sources.find(({ namesData }) => namesData) ?? sources[0] ?? this.source;
  }

  /** This widget's source has news, which matters to all that are waiting for its table. */
  announce(): void {
    for (const link of [this, ...this.group]) link.refresh();
  }

  hostConnected(): void {
    attached.add(this);
    this.join();
  }

  hostDisconnected(): void {
    const others = this.group;
    attached.delete(this);
    // They may have been waiting for its table.
    for (const link of others) link.refresh();
  }

  private get group(): Link[] {
    const { link } = this.placement.value;
    if (!link || !attached.has(this)) return [];
    return [...attached].filter(({ placement }) => placement.value.link === link);
  }

  /** The latest table wins, so a widget that comes back catches up, and overwrites nothing. */
  private join(): void {
    const { group } = this;
    const latest = Math.max(...group.map(({ revision }) => revision));
    group.find(({ revision }) => revision === latest)?.share("given");
  }

  private onChange(before: WidgetState, cause: Cause): void {
    if (this.receiving) return;
    const { table, selected } = this.store.value;
    if (table !== before.table) this.revision = ++revisions;
    else if (selected === before.selected) return;
    const continues = cause === "amend" && areEdits(before.table, table);
    this.share(continues || cause === "given" ? cause : "step");
  }

  private share(cause: Cause): void {
    const { table, selected } = this.store.value;
    if (!table) return;
    for (const link of this.group.filter((other) => other !== this)) {
      // A read-only widget must not offer to undo another's edits.
      const mayUndo = !link.store.value.readonly || cause === "amend";
      link.revision = this.revision;
      link.receiving = true;
      link.store.change({ table, selected }, mayUndo ? cause : "given");
      link.receiving = false;
    }
  }
}
