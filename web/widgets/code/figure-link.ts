/** A cell's hold on the figure that `for` names: it borrows the data, and draws on the plot. */
import type { ReactiveElement } from "lit";
import type { Sample } from "../../data/sample.ts";
import { originOf, type Table } from "../../data/table.ts";
import type { Axis } from "../../plot/scales.ts";
import { fingerprint } from "../../runtime/held-arrays.ts";
import type { Loan, Overlay } from "../base/loan.ts";
import { isSame } from "../state/store.ts";

type Lender = ReactiveElement & { lend(): Loan; table?: Table };

/** A figure's data, as it stood at one moment. */
export interface Borrowed {
  sample: Sample;
  /** Equal for equal data. */
  key: string;
  /** Edits leave this as it is. Another example, file or choice of columns does not. */
  subject: unknown[];
}

export const haveSameSubject = (a?: Borrowed, b?: Borrowed): boolean =>
  isSame(a?.subject, b?.subject);

export class FigureLink {
  /** The data as it now stands, from the first time that it is borrowed. */
  data?: Borrowed;
  private lender?: Lender;
  private loan?: Loan;
  private onUpdate?: () => void;
  private readonly watcher = { hostUpdated: (): void => this.look() };

  constructor(
    private readonly overlay: Overlay,
    private readonly onChange: () => void,
  ) {}

  /** The axes along which a curve can be drawn, if the figure has such a plot on show. */
  get axes(): Record<"x" | "y", Axis> | undefined {
    const on = this.loan?.overlays.on;
    return on?.plot.canvas.isConnected && this.data?.sample.names.length === 1
      ? on.axes
      : undefined;
  }

  /** Resolves once `data` is there. Rejects with what to tell the reader. */
  async borrow(cell: Element, id: string): Promise<void> {
    const figure = (cell.getRootNode() as Document).getElementById?.(id);
    if (!figure || !("lend" in figure)) {
      const why = figure ? "is not a figure with data" : "is not on this page";
      throw new Error(`The for attribute names "${id}", which ${why}.`);
    }
    const lender = figure as Lender;
    if (lender !== this.lender) this.release();
    this.lender = lender;
    lender.addController(this.watcher);
    await new Promise<void>((resolve, reject) => {
      this.onUpdate = () => {
        const { sample, problem } = this.loan ?? {};
        if (problem) reject(new Error(`The figure has no data to lend. ${problem}`));
        else if (sample) resolve();
      };
      this.look();
    });
    // It may only just have loaded, and have yet to put its plot on show.
    await lender.updateComplete;
  }

  /** The overlay has changed. */
  redraw(): void {
    this.lender?.requestUpdate();
  }

  showFigure(): void {
    const plot = this.loan?.overlays.on?.plot.canvas;
    plot?.scrollIntoView({ block: "nearest" });
    plot?.focus({ preventScroll: true });
  }

  release(): void {
    this.loan?.overlays.all.delete(this.overlay);
    this.lender?.removeController(this.watcher);
    this.redraw();
    this.lender = this.loan = this.data = undefined;
  }

  private look(): void {
    if (!this.lender) return;
    const { table } = this.lender;
    this.loan = this.lender.lend();
    this.loan.overlays.all.add(this.overlay);
    const { sample } = this.loan;
    if (sample !== this.data?.sample) {
      this.data = sample &&
        table && {
          sample,
          key: fingerprint(sample),
          subject: [originOf(table), sample.response, ...sample.names],
        };
      this.onChange();
    }
    this.onUpdate?.();
  }
}
