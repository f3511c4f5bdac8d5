/** One cell: what it last ran, the cells that it builds on, and what has changed since. */
import type { CellReport } from "../../data/replies/cells/run.ts";
import type { Problem } from "../../runtime/requests.ts";
import type { Interpreter } from "../code-editor/interpreter.ts";
import { isSame } from "../state/store.ts";
import { type Curve, describeCurve, paintCurve } from "./curve.ts";
import { Draft } from "./draft.ts";
import { type Borrowed, FigureLink, haveSameSubject } from "./figure-link.ts";
import type { CellElement, CellHost } from "./host.ts";
import { type CodeResult, resultOf } from "./result.ts";

const SECONDS = 30;

/** What a run depended on. */
interface Run {
  code: string;
  data?: Borrowed;
  /** The run of the cell above, in the same namespace. */
  previous?: Run;
  generation: number;
  /** It was not stopped, and had the time and the memory that it needed. */
  hasEnded: boolean;
}

/** What makes a result out of date: its own code, the figure's data, or a cell above. */
export type Change = "code" | "data" | "earlier";

const cells = new WeakMap<Element, Cell>();
let lastId = 0;

export class Cell {
  readonly draft: Draft;
  readonly link: FigureLink;
  result?: CodeResult;
  problem?: Problem;
  /** The cell above that went wrong, so that this one was not run. */
  blockedBy?: Cell;
  /** A run on the present data is about to end, so the curve need not flicker. */
  isCatchingUp = false;
  private readonly id = ++lastId;
  private last?: Run;
  private drawn?: unknown[];

  constructor(private readonly host: CellHost) {
    this.draft = new Draft(host);
    this.link = new FigureLink(
      {
        paint: (plot) => {
          const { curve } = this;
          if (curve) paintCurve(plot, curve);
        },
        describe: () => {
          const { curve } = this;
          return curve ? describeCurve(curve) : "";
        },
      },
      () => this.announce(),
    );
    cells.set(host.element, this);
    host.store.watch((before) => {
      if (before.for !== this.figureId) this.link.release();
      this.announce();
    });
  }

  get element(): CellElement {
    return this.host.element;
  }

  get figureId(): string | undefined {
    return this.host.store.value.for;
  }

  /** What is wrong with its markup. */
  get fault(): string | undefined {
    return this.host.fault() ?? this.draft.fault;
  }

  /** Its namespace's cells from the first to this one. One that has yet to load is undefined. */
  get lineage(): (Cell | undefined)[] {
    return this.upToHere.map((element) => cells.get(element));
  }

  get change(): Change | undefined {
    if (!this.last) return undefined;
    if (this.isEdited) return "code";
    const { lineage } = this;
    if (lineage.some((cell) => cell?.hasNewData)) return "data";
    return lineage.every((cell, i) => cell?.stands(lineage[i - 1])) ? undefined : "earlier";
  }

  /** Running it again would run only code that the reader has run already, and that came to an end. */
  get isRepeatable(): boolean {
    return this.lineage.every((cell) => cell?.last?.hasEnded && !cell.isEdited);
  }

  /** Its `predict`, unless the figure has turned to other data altogether. */
  get curve(): Curve | undefined {
    const { result, last, link, element } = this;
    if (!result?.curve || !haveSameSubject(last?.data, link.data)) return undefined;
    const isOld = !this.isCatchingUp && this.lineage.some((cell) => cell?.hasNewData);
    return { ...result.curve, name: element.state.label ?? "your predict", isOld };
  }

  /** The place in `lineage` at which a run must start, for the cells above to stand as they read. */
  firstDue({ generation }: Interpreter): number {
    return this.lineage.findIndex(
      (cell, i, all) =>
        cell === this || cell?.last?.generation !== generation || !cell.stands(all[i - 1]),
    );
  }

  /** The same cells, each loaded and with its figure's data. Rejects with what to tell the reader. */
  async gather(): Promise<Cell[]> {
    const above = this.upToHere;
    await Promise.all(above.map((element) => element.wake()));
    const lineage = above.map((element) => cells.get(element));
    for (const cell of lineage) {
      try {
        if (!cell || cell.fault) throw new Error(cell?.fault ?? "It did not load.");
        if (cell.figureId) await cell.link.borrow(cell.element, cell.figureId);
      } catch (error) {
        if (cell === this) throw error;
        throw new Error(`A cell that this one builds on cannot run. ${(error as Error).message}`);
      }
    }
    return lineage as Cell[];
  }

  /** A figure's data is given once, so a later cell sees what an earlier one has made of it. */
  takesData(above: Cell[]): boolean {
    return !!this.figureId && this.figureId !== above.findLast((it) => it.figureId)?.figureId;
  }

  async execute(interpreter: Interpreter, above: Cell[], data?: Borrowed): Promise<CodeResult> {
    const { code } = this.draft;
    const { timeLimit: seconds = SECONDS } = this.element.state;
    const run = { code, data, previous: above.at(-1)?.last, generation: interpreter.generation };
    const x = this.link.axes?.x;
    const state = {
      code,
      seconds,
      namespace: (above[0] ?? this).id,
      place: above.length + 1,
      sample: data?.sample,
      lends: this.takesData(above),
      axis: x && { domain: x.domain, log: !!x.log },
    };
    const report = await interpreter.run<CellReport>({ view: "cells.run", state }, seconds);
    const hasEnded = typeof report === "object" && !report.exhausted;
    if (!hasEnded && interpreter.phase === "ready") interpreter.end();
    this.last = { ...run, hasEnded };
    this.result = resultOf(code, report, !!data);
    this.blockedBy = this.problem = undefined;
    this.announce();
    return this.result;
  }

  /** Forget the last run, and take its curve away. */
  clear(): void {
    this.last = this.result = this.blockedBy = this.problem = undefined;
    this.announce();
  }

  /** What is said under each cell of a namespace depends on the others. */
  announce(): void {
    for (const element of this.peers) {
      element.requestUpdate();
      cells.get(element)?.redraw();
    }
  }

  /** Have the figure drawn again, but only if the curve has changed: the reader may be in mid-drag. */
  redraw(): void {
    const { y, name, isOld } = this.curve ?? {};
    if (!isSame(this.drawn, [y, name, isOld])) this.link.redraw();
    this.drawn = [y, name, isOld];
  }

  private get peers(): CellElement[] {
    const { element } = this;
    const { namespace } = element.state;
    if (!namespace || !element.isConnected) return [element];
    const all = (element.getRootNode() as ParentNode).querySelectorAll<CellElement>(
      "fitscope-code",
    );
    return [...all].filter(({ state }) => state?.namespace === namespace);
  }

  private get upToHere(): CellElement[] {
    const { peers } = this;
    return peers.slice(0, peers.indexOf(this.element) + 1);
  }

  private get isEdited(): boolean {
    return this.last?.code !== this.draft.code;
  }

  private get hasNewData(): boolean {
    return !!this.last && this.last.data?.key !== this.link.data?.key;
  }

  /** Its last run was of this code, on this data, and after the last run of `previous`. */
  private stands(previous?: Cell): boolean {
    const isLinkedAsBefore = !!this.figureId === !!this.last?.data;
    const isUnchanged = !this.isEdited && !this.hasNewData && isLinkedAsBefore;
    return isUnchanged && this.last?.previous === previous?.last;
  }
}
