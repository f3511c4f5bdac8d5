/** Where a widget's table comes from. Whichever source was given last wins. */

import type { Table } from "../../data/table.ts";
import { Refusal } from "../../runtime/backend.ts";
import type { Problem } from "../../runtime/requests.ts";
import { RequestController } from "../../runtime/requests.ts";
import type { Answerable } from "../controls/notice.ts";
import { Question } from "./file-reading.ts";
import { Link } from "./link.ts";
import { exampleOrigin, namedOrigin, type Origin } from "./origins.ts";
import type { Widget } from "./widget.ts";

export class DataSource {
  table?: Table;
  problem?: Problem;
  /** Where to take the next table from, once it is time to. At first that is up to the markup. */
  origin?: Origin | "markup" = "markup";
  /** The origin whose table is on its way, if one is. */
  arriving?: Origin;
  private readonly link: Link;
  private readonly requests: RequestController;

  constructor(private readonly host: Widget) {
    this.link = new Link(host, this);
    this.requests = new RequestController(host, () => host.backend);
  }

  get loading(): boolean {
    return !!this.arriving;
  }

  get waitsForPython(): boolean {
    return this.origin !== "markup" && !!this.origin?.needsPython;
  }

  set(table: Table): void {
    this.table = table;
    this.settle();
  }

  /** Keep the current table, and say why there is no new one. */
  refuse(error: Error, retry?: () => void): void {
    const answers = error instanceof Question ? error.answers : undefined;
    this.settle({ message: error.message, retry, answers });
  }

  /** Start on the origin, if there is one and it is allowed. */
  fetch(mayUsePython: boolean): void {
    if (this.origin === "markup") {
      const leader = this.link.leader ?? this;
      if (leader === this) this.origin = namedOrigin(this.host) ?? exampleOrigin(this.host);
      else if (leader.table) this.set(leader.table);
      else leader.fetch(mayUsePython);
    }
    const { origin } = this;
    if (!origin || origin === "markup" || (origin.needsPython && !mayUsePython)) return;
    this.host.selected = null;
    this.load(origin);
  }

  private async load(origin: Origin): Promise<void> {
    const attempt = { ...origin };
    this.settle();
    this.arriving = attempt;
    const isWanted = (): boolean => this.arriving === attempt && !this.origin;
    try {
      const table = await this.requests.run("Reading", (tools) => origin.fetch(tools));
      if (table && isWanted()) this.set(table);
    } catch (error) {
      const retry = error instanceof Refusal ? undefined : () => this.load(origin);
      if (isWanted()) this.refuse(error as Error, retry);
    }
  }

  private settle(problem?: Answerable): void {
    this.origin = this.arriving = undefined;
    this.problem = problem;
    this.host.requestUpdate();
  }
}
