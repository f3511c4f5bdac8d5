/** Brings a table into a widget's state. Whichever source was given last wins. */
import { Refusal } from "../../runtime/backend.ts";
import { type RequestController, retryable } from "../../runtime/requests.ts";
import type { Answerable } from "../controls/notice.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Cause, Store } from "../state/store.ts";
import type { Markup } from "./markup.ts";
import type { Arrival, Origin } from "./origins.ts";
import type { Placement } from "./placement.ts";

interface Request {
  origin: Origin;
  cause: Cause;
  stage: "waiting" | "loading" | "failed";
}

export class DataSource {
  problem?: Answerable;
  private request?: Request;

  constructor(
    private readonly store: Store<WidgetState>,
    private readonly requests: Pick<RequestController, "run">,
    private readonly markup: Markup,
    private readonly refresh: () => void,
  ) {
    store.watch((before, cause) => {
      if (before.table !== store.value.table || cause === "restored") this.cancel();
    });
  }

  /** It has no table, and has yet to be asked for one. */
  get untouched(): boolean {
    return !this.store.value.table && !this.request && !this.problem;
  }

  get namesData(): boolean {
    return !!this.markup.named;
  }

  get loading(): boolean {
    return this.request?.stage === "loading";
  }

  /** If a table has been asked for and has not yet come, what its arrival will count as. */
  get awaited(): Cause | undefined {
    return this.request?.stage === "failed" ? undefined : this.request?.cause;
  }

  /** That table is a file, which Python must read. */
  get needsPython(): boolean {
    return !!this.awaited && !!this.request?.origin.needsPython;
  }

  /** Take the next table from here, once `fetch` allows. `cause` is what its arrival counts as. */
  ask(origin: Origin, cause: Cause = "given"): void {
    this.cancel();
    this.request = { origin, cause, stage: "waiting" };
  }

  /** The attributes have changed. A table that is no longer named is not awaited, nor missed. */
  followMarkup(before: Placement): void {
    const { markup, request } = this;
    const origin = markup.namedSince(before);
    if (origin) {
      this.ask(origin);
      this.store.change({ selected: undefined }, "given");
    } else if (request && markup.withdrawnSince(before, request.origin)) this.cancel();
  }

  /** Keep the current table, and say why there is no new one. */
  refuse({ message }: Error): void {
    this.cancel();
    this.problem = { message };
  }

  /** Start on what was asked for, or else on what the markup names, if that is allowed. */
  fetch(mayUsePython: boolean): void {
    if (this.untouched) this.ask(this.markup.named ?? this.markup.example());
    const { request } = this;
    if (request?.stage === "waiting" && (mayUsePython || !this.needsPython)) this.load(request);
  }

  private async load(request: Request): Promise<void> {
    request.stage = "loading";
    try {
      const arrival = await this.requests.run("Reading", request.origin.fetch);
      if (arrival && request === this.request) this.accept(arrival, request.cause);
    } catch (error) {
      if (request !== this.request) return;
      request.stage = "failed";
      const { message, answers } = error as Answerable;
      const again = (): unknown =>
        request === this.request && this.ask(request.origin, request.cause);
      this.problem = error instanceof Refusal ? { message, answers } : retryable(message, again);
      this.refresh();
    }
  }

  private accept({ table, arrangement = {} }: Arrival, cause: Cause): void {
    const { store } = this;
    let settings: WidgetState;
    try {
      settings = store.portable(store.check(arrangement));
    } catch (error) {
      throw new Refusal(`This figure's snippet cannot be opened. ${(error as Error).message}`);
    }
    store.change({ ...settings, table }, cause);
  }

  private cancel(): void {
    this.request = this.problem = undefined;
    this.refresh();
  }
}
