/** A table of any length, of which only the rows in sight exist. The keys work it as a grid. */
import { bisectLeft } from "d3-array";
import { html, LitElement, nothing, type TemplateResult } from "lit";
import { property, query } from "lit/decorators.js";
import { whole } from "../../plot/format.ts";
import { button, menu } from "../../widgets/controls/controls.ts";

export interface GridColumn {
  name: string;
  /** In characters. Widths are fixed so that nothing moves sideways as rows go by. */
  width: number;
  isWords?: boolean;
  isStale?: boolean;
  cell(row: number): unknown;
}

export interface GridSource {
  count: number;
  /** The rows to list, in order, unless that is all of them. */
  listed?: Int32Array;
  columns: GridColumn[];
  /** More columns, of which a page is shown at a time. */
  own: (() => GridColumn)[];
  selected: number | null;
  isOut(row: number): boolean;
  select(row: number): void;
  toggle(row: number): void;
}

const IN_SIGHT = 12;
const COLUMNS_A_PAGE = 30;
const ROW_PIXELS = 32;
/** Browsers cap an element's height, so beyond this a pixel of scrolling covers more rows. */
const MOST_PIXELS = 6_000_000;

const clamp = (value: number, most: number): number => Math.max(0, Math.min(value, most));

export class Grid extends LitElement {
  @property({ attribute: false }) source!: GridSource;
  /** The place in the list of the first row in sight. */
  @property({ attribute: false }) private first = 0;
  @property({ attribute: false }) private page = 0;
  /** The keyboard's column. Its row is the selected one. */
  @property({ attribute: false }) private across = 0;
  @query(".scroller") private scroller?: HTMLElement;

  private shownSelection: number | null = null;
  private scrolledTo = 0;

  private get lastFirst(): number {
    return Math.max(0, this.source.count - IN_SIGHT);
  }

  /** The selected row's place in the list, or where it would be. */
  private get place(): number | undefined {
    const { listed, selected } = this.source;
    return selected === null ? undefined : listed ? bisectLeft(listed, selected) : selected;
  }

  /** Scrolls back to the selected row. */
  showSelection(): void {
    this.shownSelection = null;
    this.requestUpdate();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override willUpdate(): void {
    const { place, first } = this;
    const isNew = this.source.selected !== this.shownSelection;
    if (isNew && place !== undefined && (place < first || place >= first + IN_SIGHT)) {
      const isNext = place === first - 1 || place === first + IN_SIGHT;
      this.first = isNext ? first + Math.sign(place - first) : place - IN_SIGHT / 2;
    }
    this.shownSelection = this.source.selected;
    this.first = clamp(this.first, this.lastFirst);
  }

  protected override render(): TemplateResult {
    const { source, first, page } = this;
    const columns = this.columns();
    const places = Array.from({ length: Math.min(IN_SIGHT, source.count) }, (_, i) => first + i);
    const isInSight = places.some((place) => this.rowAt(place) === source.selected);
    const numbering = 3 + Math.max(3, whole(this.rowAt(source.count - 1) + 1).length);
    const width = columns.reduce((sum, column) => sum + column.width + 2, numbering);
    const range = Math.min(this.lastFirst * ROW_PIXELS, MOST_PIXELS);
    const style = `--row: ${ROW_PIXELS}px; --rows: ${places.length + 1}; --range: ${range}px; --width: ${width}ch; --digits: ${numbering}ch`;
    const heading = ({ name, width, isWords }: GridColumn): TemplateResult =>
      html`<th scope="col" class=${isWords ? "words" : ""} title=${name} .style=${`width: ${width + 2}ch`}>${name}</th>`;
    const pages = Array.from({ length: Math.ceil(source.own.length / COLUMNS_A_PAGE) }, (_, at) => {
      const name = `Columns from ${source.own[at * COLUMNS_A_PAGE]().name}`;
      return [String(at), name] as [string, string];
    });
    const turn = (by: number): number => (this.first = first + by * IN_SIGHT);
    return html`<div class="scroller" .style=${style} @scroll=${this.onScroll}>
        <div class="track">
          <table
            role="grid"
            tabindex="0"
            aria-label="Rows of the data"
            aria-describedby="grid-keys"
            aria-rowcount=${source.count + 1}
            aria-activedescendant=${isInSight ? `cell-${source.selected}-${this.across}` : nothing}
            @keydown=${this.onKey}
          >
            <thead><tr aria-rowindex="1"><th scope="col">Row</th>${columns.map(heading)}</tr></thead>
            <tbody>${places.map((place) => this.row(place, columns))}</tbody>
          </table>
        </div>
      </div>
      <div class="row">
        ${button("Earlier rows", () => turn(-1), first > 0)}
        ${button("Later rows", () => turn(1), first < this.lastFirst)}
        ${pages.length > 1 ? menu("Columns to show", pages, String(page), (at) => (this.page = Number(at))) : nothing}
        <span class="muted">${source.count ? `${whole(first + 1)} to ${whole(first + places.length)} of ${whole(source.count)}` : "There are no such rows."}</span>
        <span class="muted end" id="grid-keys">Arrow keys move; Space excludes a row or puts it back.</span>
      </div>`;
  }

  protected override updated(): void {
    const { scroller, first } = this;
    if (!scroller || first === this.scrolledTo) return;
    this.scrolledTo = first;
    scroller.scrollTop = (first / this.lastFirst) * (scroller.scrollHeight - scroller.clientHeight);
  }

  private columns(): GridColumn[] {
    const { columns, own } = this.source;
    const start = this.page * COLUMNS_A_PAGE;
    return [...columns, ...own.slice(start, start + COLUMNS_A_PAGE).map((make) => make())];
  }

  private rowAt(place: number): number {
    return this.source.listed?.[place] ?? place;
  }

  private row(place: number, columns: GridColumn[]): TemplateResult {
    const { source, across } = this;
    const row = this.rowAt(place);
    const cell = ({ cell, isWords, isStale }: GridColumn, at: number): TemplateResult =>
      html`<td id="cell-${row}-${at + 1}" class="${isWords ? "words" : ""} ${across === at + 1 ? "here" : ""}" aria-busy=${!!isStale}>${cell(row)}</td>`;
    return html`<tr
      aria-rowindex=${place + 2}
      aria-selected=${row === source.selected}
      class=${source.isOut(row) ? "quiet" : ""}
      @click=${() => source.select(row)}
    >
      <th scope="row" id="cell-${row}-0" class=${across ? "" : "here"}>${whole(row + 1)}</th>
      ${columns.map(cell)}
    </tr>`;
  }

  private readonly onScroll = (event: Event): void => {
    const { scrollTop, scrollHeight, clientHeight } = event.target as HTMLElement;
    const share = scrollTop / Math.max(1, scrollHeight - clientHeight);
    this.first = this.scrolledTo = clamp(Math.round(share * this.lastFirst), this.lastFirst);
  };

  private readonly onKey = async (event: KeyboardEvent): Promise<void> => {
    const { source, place } = this;
    const down = { ArrowUp: -1, ArrowDown: 1, PageUp: -IN_SIGHT, PageDown: IN_SIGHT }[event.key];
    const jump = { Home: 0, End: source.count - 1 }[event.key];
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!source.count || (event.key !== " " && (down ?? jump ?? sideways) === undefined)) return;
    event.preventDefault();
    if (event.key === " " && source.selected !== null) return source.toggle(source.selected);
    const to = jump ?? (place === undefined ? this.first : place + (down ?? 0));
    this.across = clamp(this.across + (sideways ?? 0), this.columns().length);
    source.select(this.rowAt(clamp(to, source.count - 1)));
    await this.updateComplete;
    const cell = this.querySelector<HTMLElement>("tbody .here");
    if (sideways && cell && this.scroller) {
      this.scroller.scrollLeft =
        cell.offsetLeft - (this.scroller.clientWidth - cell.offsetWidth) / 2;
    }
  };
}
