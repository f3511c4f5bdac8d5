/** The element of a widget with a table: its contract, and the joining of the parts that keep it. */
import type { nothing, TemplateResult } from "lit";
import {
  type ColumnCopies,
  type Columns,
  fromColumns,
  toColumns,
} from "../../data/named-columns.ts";
import type { Table } from "../../data/table.ts";
import type { Backend } from "../../runtime/backend.ts";
import { type Problem, RequestController, type Shown } from "../../runtime/requests.ts";
import { quickestBackend } from "../../runtime/small-backend.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import { problemNotice } from "../controls/notice.ts";
import { attribute, type Flag } from "../state/attribute.ts";
import { ColumnChoice } from "../state/columns.ts";
import type { WidgetState } from "../state/shared.ts";
import { Store } from "../state/store.ts";
import { Undo } from "../state/undo.ts";
import { Answers } from "./answers.ts";
import { DataSource } from "./data-source.ts";
import type { Figure } from "./figure.ts";
import { Frame } from "./frame.ts";
import type { FigureHost, ProseHost } from "./hosts.ts";
import type { Kind, Status } from "./kind.ts";
import { Link } from "./link.ts";
import type { Loan, Overlays } from "./loan.ts";
import { Markup } from "./markup.ts";
import { Memory } from "./memory.ts";
import { exampleOrigin } from "./origins.ts";
import { dropPreviews, previewsOf } from "./previews.ts";
import { PythonUse } from "./python-use.ts";

/**
 * @fires fitscope-select - The reader has selected a row, or none. It bubbles.
 * @csspart slider - Each slider.
 * @csspart changes - What reading a file did to its rows or values.
 * @csspart readouts - The row of numbers.
 */
export abstract class Widget<
  State extends WidgetState = WidgetState,
  Reply = unknown,
  Result = unknown,
> extends Frame<State, Figure<State, Reply, Result>> {
  /** The name of a built-in example. */
  @attribute() example?: string | null;
  /** The address of a CSV or text file, or of a workbook: xlsx, xls, xlsb or ods. */
  @attribute() src?: string | null;
  /** How to read `src` or inline text: the options of `read_table`, as JSON. */
  @attribute() read?: string | object | null;
  /** The predictors' column names, separated by commas. */
  @attribute() x?: string | string[] | null;
  /** The response's column name. By default it is the last column of numbers. */
  @attribute() y?: string | null;
  /** Points can be selected, but not added, moved or removed. */
  @attribute() readonly?: Flag;
  /** Widgets with the same name here share their data and their selection. */
  @attribute() link?: string | null;
  /** Offer an Embed panel, with the snippet for the current state. */
  @attribute() embed?: Flag;
  /** Keep what the reader does through a reload and Back, until the tab closes. It is on by default. */
  @attribute() remember?: Flag;

  declare readonly kind: Kind;
  /** The store, as the parts see it that know only what all widgets share. */
  private readonly shared: Store<WidgetState> = this.store;
  private readonly undo = new Undo(this.shared);
  private readonly memory = new Memory(this, this.shared, this.undo);
  private readonly overlays: Overlays = { all: new Set() };
  private readonly choice: ColumnChoice;
  private readonly source: DataSource;
  private readonly peers: Link;
  private readonly answers: Answers<Reply>;
  private readonly python: PythonUse;
  /** What is wrong with the figure's script, its attributes or its data. */
  private ownProblem?: Problem;
  private delivered?: { shown: Shown<Reply>; position: unknown; result: Result };

  constructor(kind: Kind) {
    const choice = new ColumnChoice(kind.settings, kind);
    super(kind, new Store(kind.settings, (before, after) => choice.consequences(before, after)));
    const backend = () => this.backendInUse;
    const markup = new Markup(this, this.placement, kind);
    const reading = new RequestController(this, () => this.backend);
    this.choice = choice;
    this.source = new DataSource(this.shared, reading, markup, () => this.peers.announce());
    this.peers = new Link(this.shared, this.placement, this.source, () => this.requestUpdate());
    this.answers = new Answers(this, backend, kind, () => this.source.loading);
    this.python = new PythonUse(
      backend,
      kind,
      this.policy,
      () => this.peers.supplier,
      this.answers,
    );
    this.addController(this.peers);
    this.placement.watch((before) => this.hasUpdated && this.source.followMarkup(before));
    // A framework may have set these before the element was defined, hiding the accessors.
    for (const name of ["data", "table", "selected"]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  protected abstract makeFigure(
    host: FigureHost<State, Reply>,
  ): Promise<Figure<State, Reply, Result>>;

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
    return this.state.table;
  }

  set table(table: Table) {
    this.shared.change({ table }, "given");
  }

  /** The selected row, counted from 0. */
  get selected(): number | null {
    return this.state.selected ?? null;
  }

  set selected(row: number | null) {
    // −1 is what `indexOf` gives for none.
    this.shared.offer("selected", row === -1 ? null : row);
  }

  /** The numbers behind the picture. An undefined quantity is null. */
  get result(): Result | null {
    return this.delivered?.result ?? null;
  }

  /** `preview`, `loading`, `live` or `failed`. */
  get status(): Status {
    if (this.problem) return "failed";
    if (this.answers.main.live && this.delivered) return "live";
    return this.python.underWay ? "loading" : "preview";
  }

  /** `backend`, or the small interpreter while that can stand in for it. */
  get backendInUse(): Backend {
    const isLight = this.answers.isLight && !this.peers.supplier.needsPython;
    return isLight && this.backend === pageBackend ? quickestBackend() : this.backend;
  }

  get stale(): boolean {
    return this.answers.stale;
  }

  /** Load a built-in example afresh, whatever was on show. Undo brings that back. */
  showExample(name: string): void {
    if (this.source.awaited !== "amend") this.undo.begin();
    this.example = name;
    this.source.ask(exampleOrigin(name, this.kind.view), "amend");
    this.shared.change(
      this.shared.cleared(({ perExample, keptByPage }) => perExample && !keptByPage),
      "amend",
    );
  }

  /** The data may be given as `table`, or named as `example`. With neither, it stays. */
  override setState({ example, ...changes }: { example?: unknown }): void {
    const { table = this.table, ...settings } = this.shared.check(changes);
    const loads = !!example && (example !== this.table?.example || !!this.source.awaited);
    if (loads) this.showExample(String(example));
    this.shared.change({ ...settings, table }, loads ? "amend" : "given");
  }

  /** For a code cell. A figure that is still far from the screen starts to load. */
  lend(): Loan {
    const { supplier } = this.peers;
    this.fetchFigure();
    supplier.fetch(true);
    const { sample, error } = this.figure && !supplier.awaited ? this.choice.of(this.state) : {};
    const lent = sample && this.figure?.lent(sample);
    const awaitsPython = sample && !lent;
    if (awaitsPython) this.policy.touch();
    const problem = awaitsPython ? this.problem : (this.frameProblem ?? supplier.problem ?? error);
    return { sample: lent, problem: problem?.message, overlays: this.overlays };
  }

  override proseHost(): ProseHost {
    return { ...super.proseHost(), data: { view: this.kind.view, given: () => this.memory.given } };
  }

  protected get faded(): boolean {
    return this.answers.faded;
  }

  protected get busy(): boolean {
    return this.answers.main.pending;
  }

  protected loadFigure(): Promise<Figure<State, Reply, Result>> {
    return this.makeFigure({
      ...this.drawingHost(),
      kind: this.kind,
      tag: this.localName,
      attributes: (this.constructor as typeof Widget).observedAttributes,
      answers: this.answers,
      undo: this.undo,
      overlays: this.overlays,
      memory: this.memory,
      backend: () => this.backend,
      backendInUse: () => this.backendInUse,
      offersEmbed: () => !!this.embed,
      showExample: (name) => this.showExample(name),
      select: (row) => this.select(row),
    });
  }

  /** A snippet's preview may be anything. If it cannot be drawn, Python computes a true one. */
  protected override performUpdate(): void {
    try {
      super.performUpdate();
    } catch (error) {
      if (!dropPreviews(this.table)) throw error;
      this.answers.forgetPreviews();
      this.requestUpdate();
    }
  }

  protected override willUpdate(): void {
    if (!this.isConnected) return;
    const { policy, source, answers, figure } = this;
    if (policy.near || policy.eager || this.table) {
      this.fetchFigure();
      this.peers.supplier.fetch(policy.mayUse(this.backend));
    }
    // A new file would wait to be read until the work on the old one was done.
    if (source.loading && this.busy) answers.main.abandon();
    const { sample, error } = source.loading ? {} : this.choice.of(this.state);
    answers.sample = sample ?? answers.sample;
    const canPose = figure && sample && !this.frameProblem;
    if (canPose) answers.pose(figure, sample, previewsOf(this.table));
    this.python.update(!!canPose);
    this.ownProblem = this.frameProblem ?? this.peers.supplier.problem ?? error;
  }

  protected override updated(): void {
    const { figure, delivered } = this;
    const [shown, position] = [this.answers.shown, figure?.position];
    const fresh = shown && (shown !== delivered?.shown || position !== delivered.position);
    figure?.draw(this.busy && this.backendInUse.phase === "ready");
    // A preview is a true result, even if Python has failed.
    const deliver = figure && fresh && !this.stale && !this.ownProblem;
    if (deliver) this.delivered = { shown, position, result: figure.result(shown) };
    this.reflect("status", this.status);
    if (deliver) this.emit("fitscope-result", this.result);
  }

  protected notice(): TemplateResult | typeof nothing {
    return this.problem ? problemNotice(this.problem) : this.python.notice();
  }

  private get problem(): Problem | undefined {
    return this.ownProblem ?? this.python.problem;
  }

  private select(row: number | undefined): void {
    if (row === this.state.selected) return;
    this.shared.change({ selected: row });
    this.emit("fitscope-select", this.selected);
  }
}
