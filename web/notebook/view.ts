/** One showing of a widget: an element that follows the kernel, and tells it what the reader does. */
import type { Numbers } from "../data/codec.ts";
import type { Widget } from "../widgets/base/widget.ts";
import { KernelBackend, type SentAhead } from "./backend.ts";
import { type Answer, Kernel } from "./kernel.ts";
import {
  differences,
  isSameTable,
  prepare,
  report,
  resultText,
  type State,
  setWholeState,
  stateOf,
} from "./state.ts";

/** The figure as the kernel has it: see fitscope/notebook/figure.py. */
interface Published {
  tag: string;
  /** Tells one build of this script from another. */
  build: string;
  /** It counts the changes of state. */
  revision: number;
  /** It counts the tables that Python has given. */
  edition: number;
  state: string;
  result: string;
  replies: SentAhead[];
}

/** As much of anywidget's model as is used. */
export interface Model {
  get(name: "_figure"): Published;
  get(name: "_arrays"): Record<string, ArrayBufferView>;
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
  private arrays = new Map<string, Numbers>();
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
      this.changed.length ? [] : (this.adopted?.replies ?? []),
    );
    this.element = document.createElement(model.get("_figure").tag) as Widget;
    prepare(this.element, this.backend);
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
    if (published === this.adopted || published.revision < this.revision) return;
    const state = await kernel.unpack<State>(published.state, this.arrays, model.get("_arrays"));
    if (isSameTable(kernel, state.table, this.agreed.table)) state.table = this.agreed.table;
    const now = stateOf(element);
    const own = published.edition === this.adopted?.edition ? this.changed : [];
    const merged = { ...state, ...Object.fromEntries(own.map((name) => [name, now[name]])) };
    [this.adopted, this.agreed] = [published, state];
    kernel.use();
    if (differences(now, merged).length) setWholeState(element, merged);
    // Before it has its state, it would load an example.
    if (!element.parentNode && !this.isClosed) this.place.prepend(element);
  }

  private reportWhenQuiet(): void {
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => this.inTurn(() => this.report()), QUIET_MS);
  }

  private async report(): Promise<void> {
    await this.element.updateComplete;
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
    const news = { changed, result, revision, edition };
    const taken = await report(this.kernel, backend, state, news);
    [this.agreed, this.revision, this.arrays] = [state, taken.revision, taken.arrays];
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
