/** One showing of a widget: an element that follows the kernel, and tells it what the reader does. */
// biome-ignore-all lint/complexity/useLiteralKeys: brackets reach its inner parts, with their types
import type { Table } from "../data/table.ts";
import type { Widget } from "../widgets/base/widget.ts";
import type { WidgetState } from "../widgets/state/shared.ts";
import { KernelBackend } from "./backend.ts";
import { isExcerpt, traceEdit, withEditsOf } from "./early-edits.ts";
import { type Answer, Kernel } from "./kernel.ts";
import { type Published, type PublishedArrays, repliesIn, StateSource } from "./published.ts";
import {
  differences,
  prepare,
  report,
  resultText,
  type State,
  setWholeState,
  stateOf,
} from "./state.ts";

/** As much of anywidget's model as is used. */
export interface Model {
  get(name: "_figure"): Published;
  get(name: "_arrays"): PublishedArrays;
  set(name: "_reported", id: string): void;
  save_changes(): void;
  send(content: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
  on(event: "change:_figure", listener: () => void): void;
  on(event: "msg:custom", listener: (answer: Answer, buffers: DataView[]) => void): void;
  off(event: string, listener: unknown): void;
}

/** marimo runs the cells that use a widget after each report, so a gesture must have paused. */
const QUIET_MS = 80;
const PATIENCE_MS = 2000;
const WAITING = "Waiting for the kernel. If it has been restarted, run this cell again.";

export class View {
  private readonly element: Widget;
  private readonly note = document.createElement("p");
  private readonly kernel: Kernel;
  private readonly backend: KernelBackend;
  private readonly source: StateSource;
  /** The kernel's figure that was last taken up, and the state that both last agreed on. */
  private adopted?: Published;
  private agreed: State = {};
  /** The kernel's revision after the last report. Any figure before that lacks the report. */
  private revision = 0;
  private reportedResult?: unknown;
  /** Adopting and reporting take turns. */
  private turn = Promise.resolve();
  private quiet?: ReturnType<typeof setTimeout>;
  private patience?: ReturnType<typeof setTimeout>;
  private isClosed = false;
  /** JupyterLab hides its page while the theme changes, so the palette cannot see that happen. */
  private readonly themes = new MutationObserver(() =>
    requestAnimationFrame(() => this.element.requestUpdate()),
  );

  constructor(
    private readonly model: Model,
    private readonly place: HTMLElement,
  ) {
    this.kernel = new Kernel(
      (question, buffers) => model.send(question, undefined, buffers),
      (isWaiting) => this.awaitKernel(isWaiting),
    );
    this.backend = new KernelBackend(this.kernel, () =>
      this.adopted && !this.changed.length ? repliesIn(this.adopted) : [],
    );
    this.source = new StateSource(this.kernel, (error) =>
      this.inTurn(() => (error ? Promise.reject(error) : this.adopt())),
    );
    this.element = document.createElement(model.get("_figure").tag) as Widget;
    prepare(this.element, this.backend);
    this.element["store"].watch((before) => traceEdit(before, this.element.table));
    this.element.addController({ hostUpdated: () => this.reportWhenQuiet() });
    for (const type of ["pointerdown", "focusin"]) {
      this.element.addEventListener(type, () => this.kernel.use());
    }
    this.themes.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
    this.note.role = "status";
    this.note.style.cssText = "margin: 0; font-size: 13px";
    place.append(this.note);
    model.on("msg:custom", this.receive);
    model.on("change:_figure", this.follow);
    this.follow();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.quiet);
    this.themes.disconnect();
    this.model.off("msg:custom", this.receive);
    this.model.off("change:_figure", this.follow);
    this.backend.retire();
    this.backend.end();
    this.element.remove();
    this.note.remove();
    this.kernel.close();
  }

  private readonly receive = (answer: Answer, buffers: DataView[]): void =>
    this.kernel.receive(answer, buffers);

  private readonly follow = (): void => this.inTurn(() => this.adopt());

  /** The settings that the reader has changed, of which the kernel has yet to hear. */
  private get changed(): string[] {
    return differences(this.agreed, stateOf(this.element));
  }

  private inTurn(step: () => Promise<void>): void {
    this.turn = this.turn
      .then(() => (this.isClosed ? undefined : step()))
      .catch((error) => {
        this.note.textContent = error.message;
      });
  }

  /** Take up the kernel's figure. What the reader is doing stays, unless it was to other data. */
  private async adopt(): Promise<void> {
    const { element, kernel, model } = this;
    const published = model.get("_figure");
    if (published.revision < this.revision) return;
    const state = await this.source.stateIn(published, model.get("_arrays"));
    const endsExcerpt = isExcerpt(this.agreed.table) && state.table !== this.agreed.table;
    // The whole table would take the place of an example that the reader has chosen meanwhile.
    if (published === this.adopted && (!endsExcerpt || element["source"].loading)) return;
    const now = stateOf(element);
    const own = published.edition === this.adopted?.edition ? this.changed : [];
    const merged = { ...state, ...Object.fromEntries(own.map((name) => [name, now[name]])) };
    const hasSameRows = published.version === this.adopted?.version;
    [this.adopted, this.agreed] = [published, state];
    kernel.use();
    if (endsExcerpt) this.replaceExcerpt(merged, hasSameRows);
    else if (differences(now, merged).length) setWholeState(element, merged);
    // Before it has its state, it would load an example.
    if (!element.parentNode && !this.isClosed) this.place.prepend(element);
  }

  /** Move the reader's edits, and the steps of Undo, from an excerpt to the table now agreed on. */
  private replaceExcerpt(merged: State, hasSameRows: boolean): void {
    const { table, x, y } = this.agreed as WidgetState & { table: Table };
    const undo = this.element["undo"];
    const earlier = undo.earlier.flatMap((step) => {
      if (!isExcerpt(step.table)) return step;
      return hasSameRows ? { ...step, x, y, table: withEditsOf(step.table, table) } : [];
    });
    const own = merged.table;
    if (own !== table && isExcerpt(own))
      merged.table = hasSameRows ? withEditsOf(own, table) : table;
    setWholeState(this.element, merged);
    undo.retrace(earlier);
  }

  private reportWhenQuiet(): void {
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => this.inTurn(() => this.report()), QUIET_MS);
  }

  private async report(): Promise<void> {
    await this.element.updateComplete;
    // The kernel would take an excerpt for all of the data.
    if (isExcerpt(this.agreed.table)) return this.adopt();
    const { element, adopted, backend, changed } = this;
    // JupyterLab takes cells off the page as they scroll away, and there a result goes out of date.
    if (!element.isConnected) return;
    const isSettled = element.status === "failed" || (element.result && !element.stale);
    if (!adopted || !isSettled || backend.phase === "failed") return;
    const [state, result] = [stateOf(element), resultText(element)];
    // A result may be completed after its state, as when a slider comes to rest.
    const isCompleted =
      element.status === "live" &&
      element.result !== this.reportedResult &&
      result !== adopted.result;
    if (!changed.length && !isCompleted) return;
    this.reportedResult = element.result;
    const { revision, edition } = adopted;
    const taken = await report(element, this.kernel, this.agreed, { changed, revision, edition });
    [this.agreed, this.revision] = [state, taken.revision];
    if (taken.version) this.source.hold(taken.version, state.table, taken.arrays);
    this.model.set("_reported", `${Math.random()}`);
    this.model.save_changes();
  }

  /** A kernel that is running a cell may not answer until that ends. */
  private awaitKernel(isWaiting: boolean): void {
    clearTimeout(this.patience);
    this.note.textContent = "";
    if (isWaiting) this.patience = setTimeout(() => (this.note.textContent = WAITING), PATIENCE_MS);
  }
}
