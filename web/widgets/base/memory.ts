/**
 * Keeps what a reader has done to a figure through a reload and Back, in the tab's own storage
 * (docs/formats.md). The key holds a digest of the figure as its page gave it, so a copy of one
 * that the author has since changed is never found.
 */
import { sum } from "d3-array";
import type { ReactiveController, ReactiveElement } from "lit";
import { encode, toText } from "../../data/codec.ts";
import { originOf, type Table } from "../../data/table.ts";
import { areEdits } from "../state/columns.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Cause, Store } from "../state/store.ts";
import { cellsIn, type Undo } from "../state/undo.ts";
import type { Kind } from "./kind.ts";

type Host = ReactiveElement & { kind: Kind; remember?: unknown };

const VERSION = 1;
/** A tab has about 5 MB for a whole site. */
const MOST_CELLS = 50_000;
const MOST_STEPS = 30;

/** FNV-1a. */
const digest = (bytes: Uint8Array): number =>
  bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;

const digestOf = (state: WidgetState): number =>
  digest(
    new TextEncoder().encode(
      encode(state, ({ buffer, byteOffset, byteLength }) => ({
        digest: digest(new Uint8Array(buffer, byteOffset, byteLength)),
      })),
    ),
  );

function latestThatFit(states: WidgetState[]): WidgetState[] {
  const latest = states.slice(-MOST_STEPS);
  while (sum(latest, cellsIn) > MOST_CELLS) latest.shift();
  return latest;
}

const address = (): string => location.pathname + location.search;

/** Storage may be refused, or full. The figure then works as ever, and forgets. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export class Memory implements ReactiveController {
  /** The figure opened as its reader had left it. */
  recalled = false;
  /** The reader has changed it since the page gave it. */
  differs = false;
  private given?: { state: WidgetState; address: string; key?: string };

  constructor(
    private readonly host: Host,
    private readonly store: Store<WidgetState>,
    private readonly undo: Undo,
  ) {
    host.addController(this);
    store.watch((before, cause) => this.onChange(before, cause));
  }

  /** Back to the figure as its page gave it, as a step that Undo takes back. */
  startAfresh(): void {
    this.store.change({ ...this.store.cleared(({ local }) => !local), ...this.given?.state });
    this.forget();
  }

  hostConnected(): void {
    // A phone may discard a hidden tab with no further word, and Safari may send only the second.
    for (const type of ["visibilitychange", "pagehide"]) addEventListener(type, this.save);
  }

  /** A router has gone to another page, or else this one has done with the figure. */
  hostDisconnected(): void {
    for (const type of ["visibilitychange", "pagehide"]) removeEventListener(type, this.save);
    if (address() !== this.given?.address) this.save();
    else this.remove();
  }

  /** The key is worked out once the page has finished giving the figure its settings. */
  hostUpdate(): void {
    const { host, given, store } = this;
    if (!given || given.key !== undefined) return;
    if (!this.differs) given.state = store.value;
    const isKept = host.remember !== false && cellsIn(given.state) <= MOST_CELLS;
    const alike = (host.getRootNode() as ParentNode).querySelectorAll(host.localName);
    const name = host.id || [...alike].indexOf(host);
    const parts = ["fitscope-figure", given.address, host.localName, name];
    const key = isKept ? [...parts, digestOf(given.state)].join(":") : "";
    given.key = key;
    const stored = key && !this.recalled && withStorage((storage) => storage.getItem(key));
    // A copy that cannot be read is passed over, and the author's figure stays.
    if (stored) this.recall(stored, given.state).catch(() => {});
  }

  private onChange(before: WidgetState, cause: Cause): void {
    const state = this.store.value;
    const isNewData = state.table !== before.table && !areEdits(before.table, state.table);
    if (isNewData && (cause === "given" || !this.given)) {
      if (this.differs) this.forget();
      this.given = { state, address: address() };
    } else if (this.given && cause !== "given") this.differs = true;
  }

  private async recall(stored: string, given: WidgetState): Promise<void> {
    const { store } = this;
    const { recalledStates } = await import("./recall.ts");
    const states = await recalledStates(stored, store, given.table as Table, this.host.kind.view);
    if (this.given?.state !== given) return;
    // Anything that the reader did in the meantime is one more step back.
    for (const state of states) store.change({ ...store.cleared(({ local }) => !local), ...state });
    this.recalled = this.differs = true;
    this.host.requestUpdate();
  }

  private forget(): void {
    this.differs = false;
    this.remove();
    this.host.requestUpdate();
  }

  private remove(): void {
    withStorage((storage) => storage.removeItem(this.given?.key ?? ""));
  }

  /** The state, after as many of the steps that led to it as there is room for. */
  private readonly save = (): void => {
    const { given, store } = this;
    if (!given?.key || !this.differs) return;
    const { key, state: first } = given;
    const fitting = latestThatFit([...this.undo.earlier, store.value]);
    const origins = [first, ...fitting].map(({ table }) => originOf(table as Table));
    const steps = fitting.map(({ table, ...settings }, i) => ({
      settings: store.portable(settings),
      table:
        table === first.table
          ? undefined
          : (table?.example ?? { ...table, origin: origins.indexOf(origins[i + 1]) }),
    }));
    this.remove();
    withStorage((storage) => storage.setItem(key, toText({ version: VERSION, steps })));
  };
}
