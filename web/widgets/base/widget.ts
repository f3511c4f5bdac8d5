/** What every widget with a table shares: its data, its result and its status. */

import { type LitElement, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import {
  type ColumnCopies,
  type Columns,
  fromColumns,
  toColumns,
} from "../../data/named-columns.ts";
import { type Preview, previewKey, type Sample, sampleOf } from "../../data/sample.ts";
import type { Table } from "../../data/table.ts";
import { type Problem, RequestController, type Shown } from "../../runtime/requests.ts";
import { problemNotice, progressNotice, startNotice } from "../controls/notice.ts";
import { type Flag, flag, isOn } from "./attributes.ts";
import { DataSource } from "./data-source.ts";
import type { Figure } from "./figure.ts";
import { readText } from "./file-reading.ts";
import { Frame, type FrameKind, type Status } from "./frame.ts";
import { exampleOrigin, fileOrigin, namedOrigin } from "./origins.ts";
import { previewsOf, withPreviews } from "./previews.ts";

/** What tells one kind of widget from another. */
export interface Kind extends FrameKind {
  defaultExample: string;
  /** How many predictors it can show. */
  most?: number;
  /** Its preview answers its main gesture, so Python can wait until something else needs it. */
  previewSuffices?: boolean;
  /** Its view takes a `progress` callback. */
  reportsProgress?: boolean;
}

/**
 * @fires fitscope-select - The reader has selected a row, or none. It bubbles.
 * @csspart slider - Each slider.
 * @csspart changes - What reading a file did to its rows or values.
 * @csspart readouts - The row of numbers.
 */
export abstract class Widget<Reply = unknown, Result = unknown> extends Frame<Figure> {
  /** The name of a built-in example. */
  @property() example?: string | null;
  /** The address of a CSV or text file, or of a workbook: xlsx, xls, xlsb or ods. */
  @property() src?: string | null;
  /** How to read `src` or inline text: the options of `read_table`, as JSON. */
  @property() read?: string | object | null;
  /** The predictors' column names, separated by commas. */
  @property() x?: string | string[] | null;
  /** The response's column name. By default it is the last column of numbers. */
  @property() y?: string | null;
  /** Points can be selected, but not added, moved or removed. */
  @property() readonly?: Flag;
  /** Widgets with the same name here share their data and their selection. */
  @property() link?: string | null;
  /** Offer an Embed panel, with the snippet for the current state. */
  @property() embed?: Flag;
  /** The selected row, counted from 0. */
  @property({ attribute: false }) selected: number | null = null;

  abstract override readonly kind: Kind;
  /** The columns on show. */
  sample?: Sample;

  protected readonly source: DataSource = new DataSource(this);
  protected readonly computation = new RequestController<Reply>(this, () => this.backend);
  private problem?: Problem;
  private delivered?: { shown: Shown<Reply>; position: unknown; result: Result };

  constructor() {
    super();
    // A framework may have set these before the element was defined, hiding the accessors.
    for (const name of ["data", "table"]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** The view's keyword arguments besides `sample`. Throws if an attribute is bad. */
  protected abstract options(): object;
  protected abstract summarize(shown: Shown<Reply>): Result;

  /** Whatever picks the result out of a reply with no help from Python, such as a slider's stop. */
  protected get position(): unknown {
    return undefined;
  }

  /** Of these options, the ones that a new widget with the same attributes would start with. */
  protected openingOptions(options: object): object {
    return options;
  }

  /** The current reply, for storing. It is `exact` if it holds no more than its key says. */
  get preview(): (Preview & { exact: boolean }) | undefined {
    const { shown, kind } = this;
    if (!shown || this.stale) return undefined;
    const options = { ...this.options(), ...this.figure?.options() };
    const [key, fullKey] = [this.openingOptions(options), options].map((chosen) =>
      previewKey(kind.view, shown.sample, chosen),
    );
    return { key, reply: shown.reply, exact: key === fullKey };
  }

  /** The data, as named columns. Reading and setting both copy it. */
  get data(): ColumnCopies | null {
    return this.table ? toColumns(this.table) : null;
  }

  set data(columns: Columns | null | undefined) {
    if (columns == null) return;
    try {
      this.table = fromColumns(columns);
    } catch (error) {
      this.source.refuse(error as Error);
    }
  }

  /** The data as the widget holds it, uncopied. */
  get table(): Table | undefined {
    return this.source.table;
  }

  set table(table: Table) {
    this.source.set(table);
  }

  /** The numbers behind the picture. An undefined quantity is null. */
  get result(): Result | null {
    return this.delivered?.result ?? null;
  }

  /** `preview`, `loading`, `live` or `failed`. */
  get status(): Status {
    if (this.problem) return "failed";
    if (this.computation.live && this.delivered) return "live";
    return this.backend.phase !== "off" && this.wantsPython ? "loading" : "preview";
  }

  /** The reply to draw. While Python is at work it answers a slightly earlier state. */
  get shown(): Shown<Reply> | undefined {
    return this.computation.shown;
  }

  /** Whether `shown` answers an earlier state. */
  get stale(): boolean {
    return !!this.shown && (!this.computation.current || this.source.loading);
  }

  /** Whether `load` allows Python to be asked yet. */
  get mayUsePython(): boolean {
    return this.policy.mayUsePython;
  }

  get editable(): boolean {
    return !isOn(this.readonly);
  }

  /** Load a built-in example afresh, whatever was on show. */
  showExample(name: string): void {
    this.example = name;
    this.source.origin = exampleOrigin(this);
    this.x = this.y = undefined;
    this.requestUpdate();
  }

  /** Select a row on the reader's behalf. */
  select(row: number | null): void {
    if (row === this.selected) return;
    this.selected = row;
    this.emit("fitscope-select", row);
  }

  override requestUpdate(...change: Parameters<LitElement["requestUpdate"]>): void {
    // Noted here, and not at the next update, so that `data` set straight afterwards still wins.
    const [name, before] = change;
    if (this.hasUpdated && name === "src" && this.src && this.src !== before) {
      this.source.origin = fileOrigin(this.src, this.read);
    } else if (this.hasUpdated && name === "read" && readText(this.read) !== readText(before)) {
      const origin = namedOrigin(this);
      if (origin?.needsPython) this.source.origin = origin;
    } else if (this.hasUpdated && name === "example" && this.example && this.example !== before) {
      this.source.origin = exampleOrigin(this);
    }
    super.requestUpdate(...change);
  }

  /** A snippet's preview may be anything. If it cannot be drawn, Python computes a true one. */
  protected override performUpdate(): void {
    try {
      super.performUpdate();
    } catch (error) {
      if (!this.table || !previewsOf(this.table).length || this.computation.live) throw error;
      this.table = withPreviews(this.table, []);
      this.computation.shown = undefined;
    }
  }

  protected override willUpdate(): void {
    if (!this.isConnected) return;
    const { policy, computation } = this;
    if (policy.near || policy.eager || this.table) {
      this.fetchFigure();
      this.source.fetch(policy.mayUsePython);
    }
    let badState: Problem | undefined;
    try {
      this.readState();
    } catch (error) {
      badState = { message: (error as Error).message };
    }
    if (this.wantsPython && this.backend.phase === "off") this.backend.start();
    const freeToGoLive = this.backend.phase === "ready" && policy.near;
    if (!badState && !this.source.loading && (this.wantsPython || freeToGoLive)) {
      computation.ask();
    }
    this.problem = this.figureProblem ?? this.source.problem ?? badState ?? this.pythonProblem();
  }

  /** Fading for the instant that an answer takes would restyle the figure twice a frame. */
  override get faded(): boolean {
    return this.stale && (!this.computation.pending || this.computation.overdue);
  }

  protected get busy(): boolean {
    return this.computation.pending;
  }

  protected override updated(): void {
    const { figure, computation, shown, position, delivered } = this;
    const fresh = !!shown && (shown !== delivered?.shown || position !== delivered.position);
    figure?.draw(computation.pending && this.backend.phase === "ready");
    const deliver = figure && fresh && !this.stale && !this.problem;
    if (deliver) this.delivered = { shown, position, result: this.summarize(shown) };
    this.reflectStatus();
    if (deliver) this.emit("fitscope-result", this.result);
  }

  private get unanswered(): boolean {
    return !!this.figure && !!this.sample && !this.computation.current && !this.source.loading;
  }

  private get wantsPython(): boolean {
    const { policy, kind } = this;
    if (!policy.mayUsePython) return false;
    const reading = !!this.source.arriving?.needsPython;
    return (
      policy.eager ||
      this.unanswered ||
      reading ||
      (policy.near && (!kind.previewSuffices || !!this.figure?.needsPython))
    );
  }

  private readState(): void {
    const { table, kind, figure } = this;
    this.checkFrame();
    flag("readonly", this.readonly);
    flag("embed", this.embed);
    if (!table || this.source.loading) return;
    this.sample = sampleOf(table, {
      x: this.x ?? undefined,
      y: this.y ?? undefined,
      most: kind.most,
    });
    const { sample, computation } = this;
    const want = (): void => {
      const options = this.options();
      if (!figure) return;
      const { view, reportsProgress } = kind;
      const all = { ...options, ...figure.options() };
      const state = { ...all, sample };
      computation.want({ view, state, reportsProgress }, () => {
        const name = previewKey(view, sample, all);
        return previewsOf(table).find(({ key }) => key === name)?.reply as Reply | undefined;
      });
    };
    const before = computation.shown;
    want();
    // Options may depend on the reply, and a preview has just supplied one.
    if (computation.shown !== before) want();
  }

  private pythonProblem(): Problem | undefined {
    const { refusal, failure } = this.computation;
    return refusal ?? (this.wantsPython ? failure : undefined);
  }

  protected notice(): TemplateResult | typeof nothing {
    const { computation, policy } = this;
    if (this.problem) return problemNotice(this.problem);
    if (this.backend.phase === "loading" && this.wantsPython) {
      const label = this.backend.loaded < 1 ? "Downloading Python" : "Starting Python";
      return progressNotice(label, this.backend.loaded);
    }
    if (computation.pending && computation.overdue) {
      return progressNotice("Computing", computation.progress, () => computation.cancel());
    }
    const waiting = this.source.waitsForPython || this.unanswered;
    return waiting && !policy.mayUsePython ? startNotice(() => policy.touch()) : nothing;
  }
}
