/** Where a widget's table comes from. Whichever source was given last wins. */
import type { ReactiveElement } from "lit";
import { Refusal } from "../../runtime/client.ts";
import type { Dataset } from "./dataset.ts";
import type { Origin } from "./origins.ts";

export interface Problem {
  message: string;
  retry?: () => void;
}

export class DataSource {
  table?: Dataset;
  problem?: Problem;
  /** The origin whose table is on its way, if one is. */
  arriving?: Origin;

  constructor(private readonly host: ReactiveElement) {}

  get loading(): boolean {
    return !!this.arriving;
  }

  set(table: Dataset): void {
    this.table = table;
    this.settle();
  }

  /** Keep the current table, and say why there is no new one. */
  refuse(error: Error, retry?: () => void): void {
    this.settle({ message: error.message, retry });
  }

  async load(origin: Origin): Promise<void> {
    const attempt = { ...origin };
    this.settle();
    this.arriving = attempt;
    try {
      const table = await origin.fetch();
      if (this.arriving === attempt) this.set(table);
    } catch (error) {
      const retry = error instanceof Refusal ? undefined : () => this.load(origin);
      if (this.arriving === attempt) this.refuse(error as Error, retry);
    }
  }

  private settle(problem?: Problem): void {
    this.arriving = undefined;
    this.problem = problem;
    this.host.requestUpdate();
  }
}
