/** Keeps the open work stored as it changes, and knows when and why it is not. */
import type { ReactiveControllerHost } from "lit";
import type { Work } from "../state/work.ts";
import * as database from "./database.ts";
import { markThisPort, otherPorts } from "./other-ports.ts";

const FORGOTTEN = "it was forgotten in another tab";

/** One piece of work and its place in the database. */
interface Slot {
  id: string;
  wanted: Work;
  stored?: Work;
  revision?: string;
  writing?: Promise<void>;
  /** Why `wanted` is not stored. */
  failure?: string;
}

interface Listeners {
  /** Another tab has changed the same piece, so this tab's version has become a new one. */
  onFork(): void;
  /** Work that storage refused has been replaced by other work. */
  onLoss(work: Work): void;
}

const reasonFor = (error: unknown): string =>
  (error as Error | null)?.name === "QuotaExceededError"
    ? "this browser’s storage is full"
    : "this browser does not allow the page to store it";

export class Autosave {
  listings: database.Listing[] = [];
  /** The studio at this computer's other ports, where those hold work. */
  readonly elsewhere = otherPorts();
  /** The browser has promised not to clear the site's storage by itself. */
  persistent = false;
  private askedToPersist = false;
  private slot?: Slot;
  private readonly tabs = new BroadcastChannel("fitscope-studio");

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly listeners: Listeners,
  ) {
    this.tabs.onmessage = () => this.refresh();
    addEventListener("beforeunload", (event) => {
      if (!this.atRisk) return;
      event.preventDefault();
      event.returnValue = true; // Chrome before 119 heeds only this.
    });
    // iOS never asks before it closes a page, so leaving it is the last chance to try again.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.slot?.failure) this.save(this.slot.wanted);
    });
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

  /** The work that this tab had open, or on a new visit the last that any tab had. */
  async lastId(): Promise<string | undefined> {
    await this.refresh();
    const { work } = history.state ?? {};
    // It is null after Forget.
    if (work !== undefined) return work ?? undefined;
    const last = await database.lastOpen().catch(() => undefined);
    return (this.listings.find(({ id }) => id === last) ?? this.listings[0])?.id;
  }

  /** Starts saving other work, which is new unless `loaded` says where it came from. */
  begin(work: Work, loaded?: database.Stored): void {
    const before = this.slot;
    Promise.resolve(before?.writing).then(() => {
      if (before?.failure && before.wanted !== work) this.listeners.onLoss(before.wanted);
    });
    this.slot = { id: database.newId(), wanted: work, ...(loaded && { ...loaded, stored: work }) };
    this.save(work);
  }

  save(work: Work): void {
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
    else this.save(work);
  }

  /** Returns what `restore` needs. That leaves out the open work, which `begin` stores afresh. */
  async forget(ids: string[]): Promise<database.Records> {
    const { slot } = this;
    const others = ids.filter((id) => id !== slot?.id);
    if (slot && ids.includes(slot.id)) {
      await slot.writing;
      if (slot.revision) await database.remove([slot.id]);
      if (slot === this.slot) {
        this.slot = undefined;
        this.pointAt(null);
      }
    }
    const records = others.length ? await database.remove(others) : [];
    await this.announce();
    return records;
  }

  async restore(records: database.Records): Promise<void> {
    if (records.length) await database.restore(records);
    await this.announce();
  }

  async refresh(): Promise<void> {
    const { slot } = this;
    const wasStored = slot?.revision && !slot.writing;
    // If storage is denied, the first attempt to store anything says so.
    const listings = await database.list().catch(() => undefined);
    this.listings = listings ?? [];
    if (listings) markThisPort(listings.length > 0);
    if (listings?.length) this.askToPersist();
    if (wasStored && listings?.every(({ id }) => id !== slot.id)) {
      Object.assign(slot, { stored: undefined, failure: FORGOTTEN });
    }
    this.host.requestUpdate();
  }

  /** Only once there is something to keep, since Firefox puts the question to the user. */
  private async askToPersist(): Promise<void> {
    if (this.askedToPersist) return;
    this.askedToPersist = true;
    this.persistent = !!(await navigator.storage?.persist().catch(() => false));
    this.host.requestUpdate();
  }

  private async write(slot: Slot): Promise<void> {
    try {
      while (slot.stored !== slot.wanted) {
        const work = slot.wanted;
        const outcome = await database.save(slot.id, work, slot.revision, slot.stored?.table);
        if (outcome === "forgotten") {
          Object.assign(slot, { stored: undefined, failure: FORGOTTEN });
          return;
        }
        if (outcome === "changed") {
          Object.assign(slot, { id: database.newId(), revision: undefined, stored: undefined });
          this.listeners.onFork();
        } else Object.assign(slot, { ...outcome, stored: work });
      }
      slot.failure = undefined;
    } catch (error) {
      slot.failure = reasonFor(error);
    }
  }

  /** A reload now opens this work, and no longer the link or address that it came from. */
  private pointAt(id: string | null): void {
    // If this fails, a new visit falls back on the work that was last changed.
    if (id) database.setLastOpen(id).catch(() => {});
    if (history.state?.work === id && !location.search && !location.hash) return;
    history.replaceState({ work: id }, "", location.pathname);
  }

  private announce(): Promise<void> {
    this.tabs.postMessage("changed");
    return this.refresh();
  }
}
