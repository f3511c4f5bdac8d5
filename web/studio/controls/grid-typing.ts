/** The keys, clicks and pastes that work a grid as a spreadsheet. */
import { type Cell, CellBox, type CellEditor, type News } from "./cell-box.ts";
import { IN_SIGHT } from "./grid-scrolling.ts";

/** A place in the list of rows, where −1 is the names, and a column, where 0 is the rows' numbers. */
export interface Cursor {
  place: number;
  across: number;
}

/** What the keys need of the grid. */
export interface Surface {
  readonly editor: CellEditor;
  readonly cursor: Cursor;
  /** The table's cell under the cursor, unless that is one that cannot be typed in. */
  readonly cell: Cell | undefined;
  /** The columns on show that can be typed in. */
  readonly typable: number[];
  /** How many rows are listed, not counting a new one. */
  readonly count: number;
  moveTo(cursor: Cursor): void;
  showCell(cell: Cell): void;
  toggleRow(): void;
  focusTable(): void;
  /** Resolves once an edit has reached the grid. */
  redraw(): Promise<unknown>;
}

const DOWN: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -IN_SIGHT,
  PageDown: IN_SIGHT,
};
const SIDEWAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const isPrintable = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  // Ctrl with Alt is how Windows reports AltGr.
  ([...key].length === 1 || key === "Dead" || key === "Process") &&
  !metaKey &&
  (!ctrlKey || altKey);

export class GridTyping {
  readonly box = new CellBox();
  news?: News;
  /** Tab goes from cell to cell. Someone who has only tabbed into the grid can tab out again. */
  private keepsTab = false;
  /** The column in which a run of Tabs began, to which Enter returns. */
  private runStart?: number;
  private byTouch = matchMedia("(pointer: coarse)").matches;

  constructor(private readonly grid: Surface) {}

  open(isCorrecting = false): void {
    const { cell, editor } = this.grid;
    if (!cell) return;
    this.keepsTab = true;
    this.box.open(editor.textAt(cell), isCorrecting);
    this.grid.moveTo(this.grid.cursor);
  }

  /** Enters what has been typed, and says whether it was taken. If not, it stays to be corrected. */
  commit(): boolean {
    const { cell, editor } = this.grid;
    const { typed } = this.box;
    if (cell && typed !== undefined) this.news = editor.type(cell, typed);
    else if (this.box.isOpen && this.news?.isRefusal) this.news = undefined;
    this.grid.redraw();
    return typed === undefined || !this.news?.isRefusal;
  }

  /** Commits, and puts the box away. */
  finish(): boolean {
    if (!this.commit()) return false;
    this.close();
    return true;
  }

  readonly tell = async (news: News): Promise<void> => {
    this.news = news;
    if (!news.isRefusal) this.close();
    await this.grid.redraw();
    if (!news.goTo) return;
    this.grid.showCell(news.goTo);
    this.open();
  };

  readonly onBlur = (): void => {
    // Turning to another window, to look a number up, leaves the cell as it is.
    if (this.box.isOpen && document.activeElement !== this.box.input) this.finish();
  };

  /** The first click picks a cell and the second opens it. An empty cell, or a name, opens at once. */
  async onClick(event: PointerEvent, to: Cursor): Promise<void> {
    const { grid, box } = this;
    const isAgain = to.place === grid.cursor.place && to.across === grid.cursor.across;
    this.byTouch = event.pointerType === "touch";
    if (!this.commit()) return this.insist();
    const wasOpen = box.isOpen;
    this.keepsTab = true;
    this.runStart = undefined;
    grid.moveTo(to);
    const { cell, editor } = grid;
    const isInviting = cell && (to.place < 0 || !editor.textAt(cell) || (wasOpen && this.byTouch));
    if (cell && (isAgain || isInviting)) this.open(isAgain && !this.byTouch);
    else this.close();
  }

  readonly onKey = (event: KeyboardEvent): void => {
    const { grid, box } = this;
    const { key } = event;
    if (event.isComposing) return;
    if (key === "Escape") {
      this.keepsTab = box.isOpen;
      this.tell({ message: "" });
    } else if (this.isMove(event)) {
      event.preventDefault();
      this.move(event);
    } else if (box.isOpen) {
      // With nothing typed, Undo is the work's and not the box's.
      if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key) && box.typed === undefined)
        this.close();
    } else if (key === " ") {
      event.preventDefault();
      grid.toggleRow();
    } else if (key === "Enter" || key === "F2") {
      event.preventDefault();
      this.open(true);
    } else if (key === "Delete" || key === "Backspace") {
      if (grid.cell) this.tell(grid.editor.type(grid.cell, ""));
    } else if (isPrintable(event)) this.open();
  };

  /** It comes before the page's own listener, which would open the cells as new work. */
  readonly onPaste = (event: ClipboardEvent): void => {
    const { cell, editor } = this.grid;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isBlock = /[\t\r\n]/.test(text.trim());
    if (!cell || !text.trim() || (this.box.isOpen && !isBlock)) return;
    event.preventDefault();
    event.stopPropagation();
    this.close();
    this.tell(isBlock ? editor.paste(cell, text) : editor.type(cell, text.trim()));
  };

  private close(): void {
    const hadFocus = document.activeElement === this.box.input;
    this.box.close();
    if (hadFocus) this.grid.focusTable();
  }

  /** Refused text keeps the cursor until it is corrected or discarded. */
  private insist(): void {
    this.box.isCorrecting = true;
    this.grid.moveTo(this.grid.cursor);
    this.box.input.focus({ preventScroll: true });
  }

  private isMove({ key }: KeyboardEvent): boolean {
    const { isOpen, isCorrecting } = this.box;
    if (key === "Tab") return this.keepsTab;
    if (key === "Enter") return isOpen;
    if (key === "Home" || key === "End") return !isOpen;
    return key in DOWN || (key in SIDEWAYS && !(isOpen && isCorrecting));
  }

  private async move(event: KeyboardEvent): Promise<void> {
    const { grid, box } = this;
    const wasOpen = box.isOpen;
    if (!this.commit()) return this.insist();
    if (!this.byTouch) this.close();
    if (wasOpen) await grid.redraw();
    grid.moveTo(this.destination(event));
    if (wasOpen && this.byTouch && grid.cell) this.open();
    else this.close();
  }

  private destination({ key, shiftKey }: KeyboardEvent): Cursor {
    const { cursor, count } = this.grid;
    const { place, across } = cursor;
    const step = shiftKey ? -1 : 1;
    // A phone has no Tab, so there Enter reads along a row that is being added.
    const readsAlong = place < 0 ? !count : this.byTouch && place >= count - 1;
    if (key === "Tab" || (key === "Enter" && readsAlong)) {
      this.runStart ??= across;
      return this.neighbour(step);
    }
    const start = this.runStart ?? across;
    this.runStart = undefined;
    if (key === "Enter") return { place: place + step, across: start };
    if (key === "Home" || key === "End") return { place: key === "End" ? count - 1 : 0, across };
    const lowest = key === "PageUp" ? 0 : -1;
    return {
      place: Math.max(lowest, place + (DOWN[key] ?? 0)),
      across: across + (SIDEWAYS[key] ?? 0),
    };
  }

  /** The next cell that can be typed in, in reading order, or the one before. */
  private neighbour(step: number): Cursor {
    const { cursor, typable } = this.grid;
    const ordered = step > 0 ? typable : typable.toReversed();
    const next = ordered.find((across) => step * (across - cursor.across) > 0);
    if (next !== undefined) return { place: cursor.place, across: next };
    this.runStart = undefined;
    return { place: cursor.place + step, across: ordered[0] };
  }
}
