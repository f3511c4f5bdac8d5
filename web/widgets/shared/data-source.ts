/** Where a widget's table comes from. Whichever source was given last wins. */
import type { ReactiveElement } from "lit";
import { python, Refusal } from "../../runtime/client.ts";
import { fetchOk } from "../../runtime/download.ts";
import type { Dataset } from "./dataset.ts";

export interface Problem {
  message: string;
  retry?: () => void;
}

/** A file, through the same reader as the studio's. */
export async function readFile(src: string): Promise<Dataset> {
  const url = new URL(src, document.baseURI);
  const caller = {};
  try {
    const data = new Uint8Array(await (await fetchOk(url.href)).arrayBuffer());
    const state = { data, name: url.pathname.split("/").pop() };
    return await python.call(caller, { view: "studio.dataset", state });
  } catch (error) {
    const Kind = error instanceof Refusal ? Refusal : Error;
    throw new Kind(`src="${src}": ${(error as Error).message}`);
  } finally {
    python.release(caller);
  }
}

export class DataSource {
  table?: Dataset;
  problem?: Problem;
  /** The table on its way, if one is. */
  private arriving?: Promise<Dataset>;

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

  async load(fetchTable: () => Promise<Dataset>): Promise<void> {
    const arriving = fetchTable();
    this.settle();
    this.arriving = arriving;
    try {
      const table = await arriving;
      if (this.arriving === arriving) this.set(table);
    } catch (error) {
      const retry = error instanceof Refusal ? undefined : () => this.load(fetchTable);
      if (this.arriving === arriving) this.refuse(error as Error, retry);
    }
  }

  private settle(problem?: Problem): void {
    this.arriving = undefined;
    this.problem = problem;
    this.host.requestUpdate();
  }
}
