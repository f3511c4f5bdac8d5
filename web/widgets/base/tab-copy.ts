/** A figure's copy in the tab's storage. */
import type { ReactiveController, ReactiveElement } from "lit";
import type { Table } from "../../data/table.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Store } from "../state/store.ts";
import { cellsIn, type Undo } from "../state/undo.ts";
import type { Kind } from "./kind.ts";
import { fromStored, MOST_CELLS, toStored } from "./stored-states.ts";
import { address, digestOf, keyOf } from "./tab-keys.ts";
import { withStorage } from "./tab-storage.ts";

/** What a copy needs of the figure's memory. */
interface Recollection {
  readonly given?: WidgetState;
  recalled: boolean;
  differs: boolean;
  show(state: WidgetState): void;
}

/** A phone may discard a hidden tab with no further word, and Safari may send only the second. */
const LEAVING = ["visibilitychange", "pagehide"];

/** Where the copy of one figure, as its page gave it, belongs. */
interface Slot {
  given: WidgetState;
  address: string;
  key?: string;
  isReading?: boolean;
  /** This visit has shown or written the copy. Any other may still be wanted, and is not removed. */
  isSeen?: boolean;
}

export class TabCopy implements ReactiveController {
  private slot?: Slot;

  constructor(
    private readonly host: ReactiveElement & { kind: Kind; remember?: unknown },
    private readonly store: Store<WidgetState>,
    private readonly undo: Undo,
    private readonly memory: Recollection,
  ) {
    host.addController(this);
    host.requestUpdate();
  }

  hostConnected(): void {
    for (const type of LEAVING) addEventListener(type, this.save);
  }

  /** A router has gone to another page, or else this one has done with the figure. */
  hostDisconnected(): void {
    for (const type of LEAVING) removeEventListener(type, this.save);
    if (address() !== this.slot?.address) this.save();
    else this.remove();
  }

  hostUpdate(): void {
    const { host, memory } = this;
    const { given } = memory;
    if (!given || given === this.slot?.given) return;
    this.remove();
    const key = cellsIn(given) <= MOST_CELLS ? keyOf(host, given) : undefined;
    this.slot = { given, address: address(), key };
    if (!memory.recalled) this.recall();
  }

  private async recall(): Promise<void> {
    const { host, store, undo, memory, slot } = this;
    const stored = slot?.key && withStorage((storage) => storage.getItem(slot.key as string));
    if (!stored) return;
    slot.isReading = true;
    // A copy that cannot be read is passed over, and the author's figure stays.
    const table = slot.given.table as Table;
    const states = await fromStored(stored, table, store, host.kind.view).catch(() => []);
    slot.isReading = false;
    const last = states.at(-1);
    if (!last || memory.given !== slot.given) return;
    // A linked figure may have brought back the table already, with the steps that led to it.
    const present = { table: store.value.table };
    const isBack =
      store.value !== slot.given && digestOf(present) === digestOf({ table: last.table });
    // Anything that the reader did in the meantime is one more step back.
    for (const state of isBack ? [{ ...last, ...present }] : states) memory.show(state);
    // Those steps changed the table alone. This figure's own have the settings that went with each.
    if (isBack && undo.earlier.some((state) => state.table !== present.table)) {
      undo.retrace(states.slice(0, -1));
    }
    slot.isSeen = memory.recalled = memory.differs = true;
    host.requestUpdate();
  }

  private remove(): void {
    const { key, isSeen } = this.slot ?? {};
    if (key && isSeen) withStorage((storage) => storage.removeItem(key));
  }

  private readonly save = (): void => {
    const { slot } = this;
    const { key, given } = slot ?? {};
    if (!slot || !key || !given?.table || slot.isReading) return;
    this.remove();
    if (!this.memory.differs || this.host.remember === false) return;
    const text = toStored([...this.undo.earlier, this.store.value], given.table, this.store);
    withStorage((storage) => storage.setItem(key, text));
    slot.isSeen = true;
  };
}
