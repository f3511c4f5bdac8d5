/** The one text box that lies over whichever cell is being typed in, so a phone's keyboard stays up. */
import { html, type TemplateResult } from "lit";
import { createRef, ref } from "lit/directives/ref.js";

/** Row −1 holds the columns' names, and the row after the last is a new one. */
export interface Cell {
  row: number;
  column: number;
}

/** A way on from a refusal. */
export type Offer = [label: string, act: () => News];

/** What came of an edit. */
export interface News {
  message: string;
  isRefusal?: boolean;
  offers?: Offer[];
  /** The cell to type in next. */
  goTo?: Cell;
}

/** What a grid needs in order to change its table. */
export interface CellEditor {
  textAt(cell: Cell): string;
  type(cell: Cell, text: string): News;
  paste(cell: Cell, text: string): News;
  /** Buttons that act on the cursor's row and column. */
  tools(cell: Partial<Cell>, tell: (news: News) => void): unknown;
}

export class CellBox {
  isOpen = false;
  /** It was opened to correct its text, so the side arrows move the caret and not the cursor. */
  isCorrecting = false;
  /** What the cell held. */
  private original = "";
  private readonly element = createRef<HTMLInputElement>();

  get input(): HTMLInputElement {
    return this.element.value as HTMLInputElement;
  }

  /** What has been typed, unless that is what the cell held. */
  get typed(): string | undefined {
    const text = this.input.value.trim();
    return this.isOpen && text !== this.original ? text : undefined;
  }

  /** The text is selected, so that typing replaces it, unless it `isCorrecting`. */
  open(text: string, isCorrecting: boolean): void {
    const { input } = this;
    this.isOpen = true;
    this.isCorrecting = isCorrecting && !!text;
    this.original = input.value = text;
    input.hidden = false;
    input.focus({ preventScroll: true });
    input.setSelectionRange(isCorrecting ? text.length : 0, text.length);
  }

  close(): void {
    this.isOpen = false;
    this.input.hidden = true;
  }

  /** If its cell has been scrolled away, the box keeps its text and the focus, unseen. */
  cover(cell: HTMLElement | null): void {
    const { style } = this.input;
    style.opacity = cell ? "" : "0";
    if (!cell) return;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = cell;
    style.inset = `${offsetTop}px auto auto ${offsetLeft}px`;
    style.width = `${offsetWidth}px`;
    style.height = `${offsetHeight}px`;
    style.textAlign = cell.matches(".words") ? "left" : "right";
  }

  /** A phone's number pad has no minus sign and no Enter, so this asks for the whole keyboard. */
  render(label: string, isRefused: boolean, onBlur: () => void): TemplateResult {
    return html`<input
      ${ref(this.element)}
      hidden
      type="text"
      class="cell-box"
      autocomplete="off"
      autocapitalize="off"
      autocorrect="off"
      spellcheck="false"
      enterkeyhint="enter"
      aria-label=${label}
      aria-invalid=${isRefused}
      aria-describedby="grid-news"
      @blur=${onBlur}
    />`;
  }
}
