/** Widgets with the same `link` attribute share one table and one selection. */
import type { ReactiveController } from "lit";
import type { Table } from "../../data/table.ts";
import type { DataSource } from "./data-source.ts";
import { namedOrigin } from "./origins.ts";
import type { Widget } from "./widget.ts";

const linked = new Set<Link>();

export class Link implements ReactiveController {
  /** What the group last agreed on, so that only a change is passed along. */
  private table?: Table;
  private selected: number | null = null;

  constructor(
    private readonly host: Widget,
    private readonly source: DataSource,
  ) {
    host.addController(this);
  }

  /** The first in the group with data of its own, which supplies all the others. */
  get leader(): DataSource | undefined {
    const { links } = this;
    const named = (): Link | undefined => links.find(({ host }) => namedOrigin(host));
    return (links.find(({ source }) => source.table) ?? named() ?? links.at(0))?.source;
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
