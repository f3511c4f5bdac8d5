/** Widgets with the same `link` attribute share one table and one selection. */
import type { ReactiveController } from "lit";
import type { Dataset } from "./dataset.ts";
import type { Widget } from "./widget.ts";

const linked = new Set<Link>();

export class Link implements ReactiveController {
  /** What the group last agreed on, so that only a change is passed along. */
  private table?: Dataset;
  private selected: number | null = null;

  constructor(private readonly host: Widget) {
    host.addController(this);
  }

  /** The widgets of its group, itself included, in the order that they joined the page. */
  get group(): Widget[] {
    return this.links.map(({ host }) => host);
  }

  hostConnected(): void {
    linked.add(this);
  }

  hostDisconnected(): void {
    linked.delete(this);
  }

  hostUpdated(): void {
    const { table, selected } = this.host;
    if (!table || (table === this.table && selected === this.selected)) return;
    for (const link of this.links) {
      Object.assign(link, { table, selected });
      if (link.host.table !== table) link.host.table = table;
      link.host.selected = selected;
    }
  }

  private get links(): Link[] {
    const name = this.host.link;
    return name ? [...linked].filter(({ host }) => host.link === name) : [];
  }
}
