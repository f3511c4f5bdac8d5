/** Keeps the open work stored as it changes, and knows when and why it is not. */
import type { ReactiveElement } from "lit";
import type { Work } from "../state/work.ts";
import * as shelf from "./database.ts";

const FORGOTTEN = "it was forgotten in another tab";
const FORKED =
  "Another tab has changed this work too. Both versions are kept: see the list at the end of the page.";

/** One piece of work and its place on the shelf. */
interface Slot {
  id: string;
  wanted: Work;
  stored?: Work;
  revision?: string;
  writing?: Promise<void>;
  /** Why `wanted` is not stored. */
  failure?: string;
}

interface Host extends ReactiveElement {
  tell(message: string): void;
  offerBack(work: Work): void;
}

const reasonFor = (error: unknown): string =>
  (error as Error | null)?.name === "QuotaExceededError"
    ? "this browser’s storage is full"
    : "this browser does not allow the page to store it";

export class Keeper {
  listings: shelf.Listing[] = [];
  private slot?: Slot;
  private readonly tabs = new BroadcastChannel("fitscope-studio");

  constructor(private readonly host: Host) {
    this.tabs.onmessage = () => this.refresh();
    addEventListener("beforeunload", (event) => this.atRisk && event.preventDefault());
  }

  get id(): string | undefined {
    return this.slot?.id;
  }

  get failure(): string | undefined {
    return this.slot?.failure;
  }

  /** Whether closing the page now would lose something. */
  get atRisk(): boolean {
    return !!this.slot && this.slot.stored !== this.slot.wanted;
  }

  /** The work that this tab had open, or else the latest. After Forget there is none. */
  async lastId(): Promise<string | undefined> {
    await this.refresh();
    const { work } = history.state ?? {};
    return work === undefined ? this.listings[0]?.id : (work ?? undefined);
  }

  /** Starts keeping work that is new, or that `loaded` says where it came from. */
  begin(work: Work, loaded?: { id: string; revision: string }): void {
    const before = this.slot;
    Promise.resolve(before?.writing).then(() => {
      if (before?.failure && before.wanted !== work) this.host.offerBack(before.wanted);
    });
    this.slot = { id: shelf.newId(), wanted: work, ...(loaded && { ...loaded, stored: work }) };
    this.keep(work);
  }

  keep(work: Work): void {
    const { slot } = this;
    if (!slot) return;
    slot.wanted = work;
    slot.writing ??= this.write(slot).then(() => {
      slot.writing = undefined;
      if (slot === this.slot && !slot.failure) this.pointAt(slot.id);
      return this.announce();
    });
  }

  /** Tries again after a failure. What another tab has forgotten is stored afresh. */
  retry(work: Work): void {
    if (this.failure === FORGOTTEN) this.begin(work);
    else this.keep(work);
  }

  async forget(id: string): Promise<void> {
    const slot = id === this.id ? this.slot : undefined;
    await slot?.writing;
    if (!slot || slot.revision) await shelf.forget(slot?.id ?? id);
    if (slot && slot === this.slot) {
      this.slot = undefined;
      this.pointAt(null);
    }
    await this.announce();
  }

  async refresh(): Promise<void> {
    const { slot } = this;
    const wasStored = slot?.revision && !slot.writing;
    // If storage is denied, the first attempt to store anything says so.
    const listings = await shelf.list().catch(() => undefined);
    this.listings = listings ?? [];
    if (wasStored && listings?.every(({ id }) => id !== slot.id)) {
      Object.assign(slot, { stored: undefined, failure: FORGOTTEN });
    }
    this.host.requestUpdate();
  }

  private async write(slot: Slot): Promise<void> {
    try {
      while (slot.stored !== slot.wanted) {
        const work = slot.wanted;
        const outcome = await shelf.save(slot.id, work, slot.revision, slot.stored?.table);
        if (outcome === "forgotten") {
          Object.assign(slot, { stored: undefined, failure: FORGOTTEN });
          return;
        }
        if (outcome === "changed") {
          Object.assign(slot, { id: shelf.newId(), revision: undefined, stored: undefined });
          this.host.tell(FORKED);
        } else Object.assign(slot, { ...outcome, stored: work });
      }
      slot.failure = undefined;
    } catch (error) {
      slot.failure = reasonFor(error);
    }
  }

  /** A reload now opens this work, and no longer the link or address that it came from. */
  private pointAt(id: string | null): void {
    if (history.state?.work === id && !location.search && !location.hash) return;
    history.replaceState({ work: id }, "", location.pathname);
  }

  private announce(): Promise<void> {
    this.tabs.postMessage("changed");
    return this.refresh();
  }
}
