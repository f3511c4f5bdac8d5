/** Keeps what a reader has done to a figure through a reload and Back, and can go back to the author's. */
import type { ReactiveController, ReactiveElement } from "lit";
import type { Backend } from "../../runtime/backend.ts";
import { atNextRetry } from "../../runtime/retry.ts";
import { areEdits } from "../state/columns.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Cause, Store } from "../state/store.ts";
import type { Undo } from "../state/undo.ts";
import type { Kind } from "./kind.ts";
import { TAB_PREFIX, withStorage } from "./tab-storage.ts";

type Host = ReactiveElement & { kind: Kind; backendInUse: Backend; remember?: unknown };

export class Memory implements ReactiveController {
  /** The figure opened as its reader had left it. */
  recalled = false;
  /** The reader has changed it since the page gave it. */
  differs = false;
  /** The figure as its page gave it. */
  given?: WidgetState;
  private isGiving = false;
  private hasCopy = false;

  constructor(
    private readonly host: Host,
    private readonly store: Store<WidgetState>,
    private readonly undo: Undo,
  ) {
    host.addController(this);
    store.watch((before, cause) => this.onChange(before, cause));
  }

  /** A step that Undo takes back. */
  startAfresh(): void {
    this.show(this.given);
    this.differs = false;
    this.host.requestUpdate();
  }

  show(state?: WidgetState): void {
    this.store.change({ ...this.store.cleared(({ local }) => !local), ...state });
  }

  hostUpdate(): void {
    const { host, store, undo } = this;
    // The settings that a page gives along with a table are all there by the next update.
    if (this.isGiving && !this.differs) this.given = store.value;
    this.isGiving = false;
    if (this.hasCopy || !this.given || host.remember === false) return;
    // A figure that is only scrubbed through its preview downloads nothing more.
    const isInUse = undo.canUndo || host.backendInUse.phase !== "off";
    if (!isInUse && !withStorage((all) => Object.keys(all).join().includes(TAB_PREFIX))) return;
    this.hasCopy = true;
    import("./tab-copy.ts").then(
      ({ TabCopy }) => new TabCopy(host, store, undo, this),
      () =>
        atNextRetry(() => {
          this.hasCopy = false;
          host.requestUpdate();
        }),
    );
  }

  private onChange(before: WidgetState, cause: Cause): void {
    const state = this.store.value;
    const isNewData = state.table !== before.table && !areEdits(before.table, state.table);
    if (isNewData && (cause === "given" || !this.given)) {
      [this.given, this.isGiving, this.differs] = [state, true, false];
    } else if (this.given && cause !== "given") this.differs = true;
  }
}
