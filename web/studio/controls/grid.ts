/**
 * A table of any length, of which only the rows in sight exist. grid-scrolling.ts says which those
 * are, and grid-typing.ts works its cursor.
 */
import { bisectLeft } from "d3-array";
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, query } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { whole } from "../../plot/format.ts";
import { button, menu } from "../../widgets/controls/controls.ts";
import type { Cell, CellEditor, News } from "./cell-box.ts";
import { clamp, GridScrolling, IN_SIGHT } from "./grid-scrolling.ts";
import { type Cursor, GridTyping, type Surface } from "./grid-typing.ts";

export interface GridColumn {
  name: string;
  /** In characters. Widths are fixed so that nothing moves sideways as rows go by. */
  width: number;
  isWords?: boolean;
  isStale?: boolean;
  /** Its place in the table, if it can be typed in. */
  at?: number;
  cell(row: number): unknown;
}

export interface GridSource {
  /** The table's own, which are another array once a row has come or gone. */
  lines: Int32Array;
  count: number;
  /** The rows to list, in order. Without it they all are, and then a new one to type in. */
  listed?: Int32Array;
  /** The columns that are always there, before and after `own`. */
  leading: GridColumn[];
  trailing: GridColumn[];
  /** More columns, of which a page is shown at a time. */
  own: { at: number; make(): GridColumn }[];
  editor: CellEditor;
  selected: number | null;
  isOut(row: number): boolean;
  select(row: number | null): void;
  toggle(row: number): void;
}

const COLUMNS_A_PAGE = 30;

export class Grid extends LitElement implements Surface {
  @property({ attribute: false }) source!: GridSource;
  @property({ attribute: false }) cursor: Cursor = { place: 0, across: 0 };
  @property({ attribute: false }) private page = 0;
  @query(".scroller") private scroller!: HTMLElement;

  private readonly scrolling = new GridScrolling(this);
  private readonly typing = new GridTyping(this);
  private shownSelection: number | null = null;
  private hasMoved = false;
  private shownNews?: News;

  get editor(): CellEditor {
    return this.source.editor;
  }

  get count(): number {
    return this.source.count;
  }

  get cell(): Cell | undefined {
    const column = this.columns()[this.cursor.across - 1]?.at;
    return column === undefined ? undefined : { row: this.rowAt(this.cursor.place), column };
  }

  get typable(): number[] {
    return this.columns().flatMap(({ at }, i) => (at === undefined ? [] : [i + 1]));
  }

  /** How many rows there are to show, with the new one. */
  get length(): number {
    return this.count + Number(!this.source.listed);
  }

  /** The table's row under the cursor, unless that is on the names or on the new row. */
  private get row(): number | null {
    const { place } = this.cursor;
    return place >= 0 && place < this.count ? this.rowAt(place) : null;
  }

  /** Scrolls back to the selected row. */
  showSelection(): void {
    this.shownSelection = null;
    this.requestUpdate();
  }

  moveTo(cursor: Cursor): void {
    this.cursor = this.within(cursor);
    this.hasMoved = true;
    this.source.select(this.row);
  }

  showCell({ row, column }: Cell): void {
    const among = this.source.own.findIndex(({ at }) => at === column);
    if (among >= 0) this.page = Math.floor(among / COLUMNS_A_PAGE);
    this.moveTo({ place: row, across: this.columns().findIndex(({ at }) => at === column) + 1 });
  }

  toggleRow(): void {
    if (this.row !== null) this.source.toggle(this.row);
  }

  focusTable(): void {
    this.querySelector("table")?.focus({ preventScroll: true });
  }

  redraw(): Promise<unknown> {
    this.requestUpdate();
    return this.updateComplete;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    document.addEventListener("paste", this.onPaste);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.removeEventListener("paste", this.onPaste);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const before = changed.get("source");
    if (before && before.lines !== this.source.lines) this.dropStrandedText(before);
    if (before && before.listed !== this.source.listed) this.stayOnRow(before);
    const { listed, selected, own } = this.source;
    this.page = clamp(this.page, Math.ceil(own.length / COLUMNS_A_PAGE) - 1);
    const follows =
      selected !== null && selected !== this.shownSelection && !this.typing.box.isOpen;
    const wanted = follows ? (listed ? bisectLeft(listed, selected) : selected) : this.cursor.place;
    this.cursor = this.within({ ...this.cursor, place: wanted });
    this.shownSelection = selected;
    const { scrolling, cursor } = this;
    if ((follows || this.hasMoved) && cursor.place >= 0) scrolling.bringIntoSight(cursor.place);
    // The list may have become shorter.
    scrolling.startAt(scrolling.first);
  }

  protected override render(): TemplateResult {
    const { cursor, scrolling, typing, length } = this;
    const columns = this.columns();
    const { places } = scrolling;
    const isInSight = cursor.place < 0 || places.includes(cursor.place);
    const numbering = 3 + Math.max(3, whole(this.rowAt(length - 1) + 1).length);
    const width = columns.reduce((sum, column) => sum + column.width + 2, numbering);
    const style = `${scrolling.style}; --width: ${width}ch; --digits: ${numbering}ch`;
    const heading = (column: GridColumn, i: number): TemplateResult =>
      html`<th scope="col" id="cell--1-${i + 1}" class=${this.looks(column, -1, i + 1)} title=${column.name} .style=${`width: ${column.width + 2}ch`} @click=${this.clicking(-1, i + 1)}>${column.name}</th>`;
    const name = columns[cursor.across - 1]?.name;
    const label =
      cursor.place < 0 ? `Name of ${name}` : `${name}, row ${this.rowAt(cursor.place) + 1}`;
    return html`<div class="scroller" .style=${style} @scroll=${scrolling.onScroll} @pointerover=${scrolling.onPointer} @pointerleave=${scrolling.onPointer}>
        <div class="track">
          <div class="cells" @keydown=${typing.onKey}>
            <table
              role="grid"
              tabindex="0"
              aria-label="Rows of the data"
              aria-describedby="grid-keys"
              aria-rowcount=${length + 1}
              aria-activedescendant=${isInSight ? `cell-${cursor.place}-${cursor.across}` : nothing}
              @mousedown=${this.keepBox}
            >
              <thead><tr aria-rowindex="1"><th scope="col" id="cell--1-0" class=${this.looks({}, -1, 0)}>Row</th>${columns.map(heading)}</tr></thead>
              <tbody>${places.map((place) => this.renderRow(place, columns))}</tbody>
            </table>
            ${typing.box.render(label, !!typing.news?.isRefusal, typing.onBlur)}
          </div>
        </div>
      </div>
      ${this.renderNews()}
      <div class="row grid-tools" @mousedown=${this.keepBox} @click=${this.finishFirst}>
        ${this.editor.tools({ row: this.source.selected ?? undefined, column: this.cell?.column }, typing.tell)}
      </div>
      ${this.renderPaging(places.length)}
      <p class="muted" id="grid-keys">
        Type or paste over any cell or name. Enter corrects it, Space excludes its row, and Escape lets Tab leave.
      </p>`;
  }

  /** An empty table is there to be typed in, beginning with its names. */
  protected override firstUpdated(): void {
    if (!this.count && !this.source.listed) {
      this.typing.tell({ message: "", goTo: { row: -1, column: 0 } });
    }
  }

  protected override updated(): void {
    const { typing } = this;
    this.scrolling.moveBar(this.scroller);
    const cell = this.querySelector<HTMLElement>(".here");
    if (typing.box.isOpen) typing.box.cover(cell);
    if (this.hasMoved) cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (typing.news?.isRefusal && typing.news !== this.shownNews) {
      this.querySelector("#grid-news")?.scrollIntoView({ block: "nearest" });
    }
    this.hasMoved = false;
    this.shownNews = typing.news;
  }

  /** Undo may have taken away the box's very row. Only typing that adds a row keeps it open. */
  private dropStrandedText(before: GridSource): void {
    const { source, typing } = this;
    const isStranded = typing.news?.isRefusal || before.listed !== source.listed;
    if (typing.box.isOpen && isStranded) typing.tell({ message: "" });
  }

  /** An edit can take its row off the list. What is typed next must not go to another row for that. */
  private stayOnRow({ listed, count }: GridSource): void {
    const { source, cursor, typing } = this;
    if (typing.box.isOpen) this.source = { ...source, listed, count };
    else if (cursor.place >= 0) {
      const row = listed?.[cursor.place] ?? cursor.place;
      this.cursor = { ...cursor, place: source.listed ? bisectLeft(source.listed, row) : row };
    }
  }

  private columns(): GridColumn[] {
    const { leading, own, trailing } = this.source;
    const start = this.page * COLUMNS_A_PAGE;
    return [
      ...leading,
      ...own.slice(start, start + COLUMNS_A_PAGE).map(({ make }) => make()),
      ...trailing,
    ];
  }

  private rowAt(place: number): number {
    return this.source.listed?.[place] ?? place;
  }

  private within({ place, across }: Cursor): Cursor {
    return {
      place: clamp(place, this.length - 1, -1),
      across: clamp(across, this.columns().length),
    };
  }

  private looks({ isWords, at }: Partial<GridColumn>, place: number, across: number): unknown {
    const here = place === this.cursor.place && across === this.cursor.across;
    return classMap({ words: !!isWords, typable: at !== undefined, here });
  }

  private clicking(place: number, across: number): (event: PointerEvent) => void {
    return (event) => this.typing.onClick(event, { place, across });
  }

  private renderRow(place: number, columns: GridColumn[]): TemplateResult {
    const { source } = this;
    const row = this.rowAt(place);
    const isNew = place === this.count;
    const cell = (column: GridColumn, i: number): TemplateResult =>
      html`<td id="cell-${place}-${i + 1}" class=${this.looks(column, place, i + 1)} aria-busy=${!!column.isStale} @click=${this.clicking(place, i + 1)}>${isNew ? nothing : column.cell(row)}</td>`;
    return html`<tr aria-rowindex=${place + 2} aria-selected=${row === source.selected} class=${source.isOut(row) ? "quiet" : ""}>
      <th scope="row" id="cell-${place}-0" class=${this.looks({}, place, 0)} @click=${this.clicking(place, 0)}>${isNew ? "new" : whole(row + 1)}</th>
      ${columns.map(cell)}
    </tr>`;
  }

  private renderNews(): TemplateResult {
    const { news, tell, box } = this.typing;
    const { message, isRefusal, offers = [] } = news ?? {};
    const discard = isRefusal && box.isOpen && button("Discard it", () => tell({ message: "" }));
    return html`<p id="grid-news" role="status" class=${isRefusal ? "problem" : "muted"} @mousedown=${this.keepBox}>
      <span>${message}</span>${offers.map(([label, act]) => button(label, () => tell(act())))}${discard || nothing}
    </p>`;
  }

  private renderPaging(shown: number): unknown {
    const { source, scrolling, page, count } = this;
    const { first, lastFirst } = scrolling;
    const pages = Array.from({ length: Math.ceil(source.own.length / COLUMNS_A_PAGE) }, (_, at) => {
      const name = `Columns from ${source.own[at * COLUMNS_A_PAGE].make().name}`;
      return [String(at), name] as [string, string];
    });
    if (!this.length) return html`<p class="muted">There are no such rows.</p>`;
    if (!lastFirst && pages.length < 2) return nothing;
    const turn = (by: number): void => scrolling.startAt(first + by * IN_SIGHT);
    return html`<div class="row">
      ${button("Earlier rows", () => turn(-1), first > 0)}
      ${button("Later rows", () => turn(1), first < lastFirst)}
      ${pages.length > 1 ? menu("Columns to show", pages, String(page), (at) => (this.page = Number(at))) : nothing}
      <span class="muted">${whole(first + 1)} to ${whole(Math.min(first + shown, count))} of ${whole(count)}</span>
    </div>`;
  }

  /** Leaving the box may add a row, and move what is being clicked before the click lands. */
  private readonly keepBox = (event: MouseEvent): void => {
    if (this.typing.box.isOpen && !(event.target as Element).closest("select"))
      event.preventDefault();
  };

  private readonly finishFirst = {
    capture: true,
    handleEvent: (event: Event): unknown => this.typing.finish() || event.stopPropagation(),
  };

  private readonly onPaste = (event: ClipboardEvent): void => {
    if (this.scroller.contains(document.activeElement)) this.typing.onPaste(event);
  };
}
