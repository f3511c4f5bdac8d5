/** The Points panel: the columns in use as a table to type in, paste into, correct and copy from. */
import { html, nothing, type ReactiveElement, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { limitPassed } from "../../data/limits.ts";
import { type Column, isNumeric, rowCount, type Table, textColumn } from "../../data/table.ts";
import { plural, whole } from "../../plot/format.ts";
import type { RequestController } from "../../runtime/requests.ts";
import { button, inputOf } from "../controls/controls.ts";
import { cellText, readValue, refuse } from "../controls/typed-value.ts";
import { toTabbed } from "./cells.ts";
import type { PanelHost } from "./options.ts";
import { Ambiguity, type Reading, readPasted } from "./pasted.ts";
import { StudioLink } from "./studio-link.ts";
import { withBlock } from "./table-edits.ts";

export interface PointsPanelHost extends PanelHost {
  requests: Pick<RequestController, "run" | "task">;
  addNoise(): void;
}

const ROWS_A_PAGE = 50;
const ROW_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** A typo that has been written over, as by Undo or by other data, is no longer wrong. */
function forgive(input: HTMLInputElement | undefined, held: string): void {
  if (input?.ariaInvalid === "true" && input.value === held) refuse(input, "");
}

export class PointsPanel {
  private page = 0;
  private followed?: number;
  /** What came of the last action, for as long as the table stays as it left it. */
  private news?: { table?: Table; content: unknown };
  private readonly studio: StudioLink;

  constructor(private readonly host: PointsPanelHost) {
    this.studio = new StudioLink(host.requestUpdate);
  }

  render(): unknown {
    const { editor, control, addNoise, requests, store } = this.host;
    const { table, editable } = editor.points;
    const { columns } = this;
    if (!table || !columns.length) return nothing;
    const rows = rowCount(table);
    const listed = rows + Number(editable);
    const lastPage = Math.max(0, Math.ceil(listed / ROWS_A_PAGE) - 1);
    this.followSelection();
    this.page = Math.min(this.page, lastPage);
    const first = this.page * ROWS_A_PAGE;
    const onPage = Array.from(
      { length: Math.min(ROWS_A_PAGE, listed - first) },
      (_, i) => first + i,
    );
    const news = this.news?.table === table ? this.news.content : nothing;
    return html`<div class="points">
      <div class="sheet scroll-box">
        <table aria-label="Points">
          <thead><tr><th scope="col"><span class="unseen">Row</span></th>${columns.map(({ name, kind }) => html`<th scope="col" data-kind=${kind} title=${name}>${name}</th>`)}<td></td></tr></thead>
          <tbody>${keyed(
            first,
            onPage.map((row) => this.row(row, columns, rows)),
          )}</tbody>
        </table>
      </div>
      <div class="beside">
        ${lastPage ? this.pager(first, rows, lastPage) : nothing}
        <div class="row">
          ${button("Copy the table", () => this.copy(), rows > 0)}
          ${editable ? control("noise", button("Add noise", addNoise, rows > 0)) : nothing}
          ${rows ? control("studio", this.studio.render(columns, store.value, editor.isDragging)) : nothing}
        </div>
        ${editable ? html`<p class="muted">Type in the last row to add a point. Paste a spreadsheet’s columns into the first cell to replace them all.</p>` : nothing}
        <div role="status">${requests.task ? `${requests.task.label}…` : news}</div>
      </div>
    </div>`;
  }

  /** x and y, and then any weights and group, as the table holds them. */
  private get columns(): Column[] {
    const { table, sample } = this.host.editor.points;
    const names = [sample?.names[0], sample?.response, sample?.weights?.name, sample?.group?.name];
    const found = names.flatMap((name) => table?.columns.find((each) => each.name === name) ?? []);
    // After data that was refused, the sample is still that of the table before.
    return found.length === names.filter((name) => name !== undefined).length ? found : [];
  }

  private row(row: number, columns: Column[], rows: number): TemplateResult {
    const { points } = this.host.editor;
    const cell = (column: Column, place: number): TemplateResult => {
      const text = cellText(column, row);
      return html`<td><input
        type="text"
        autocomplete="off"
        aria-label="${column.name}, ${row < rows ? `row ${row + 1}` : "new row"}"
        data-cell="${row} ${place}"
        ?readonly=${!points.editable}
        .value=${text}
        ${ref((input) => forgive(input as HTMLInputElement | undefined, text))}
        @focus=${() => this.select(row < rows ? row : undefined)}
        @change=${(event: Event) => this.type(inputOf(event), row, column)}
        @blur=${(event: Event) => this.restore(inputOf(event), row, place)}
        @keydown=${(event: KeyboardEvent) => this.press(event, row, place)}
        @paste=${(event: ClipboardEvent) => this.paste(event, row, place)}
      /></td>`;
    };
    // The keyboard removes a row by emptying it, so that Tab goes from cell to cell.
    const remove = html`<button type="button" tabindex="-1" aria-label="Remove row ${row + 1}" @click=${() => points.remove(row)}>×</button>`;
    return html`<tr class=${row === points.selected ? "selected" : ""}>
      <th scope="row">${row < rows ? whole(row + 1) : "new"}</th>
      ${columns.map(cell)}
      <td>${points.editable && row < rows ? this.host.control("remove", remove) : nothing}</td>
    </tr>`;
  }

  private pager(first: number, rows: number, lastPage: number): TemplateResult {
    const { page } = this;
    const turnTo = (to: number) => (): void => {
      this.page = to;
      this.host.root.querySelector(".sheet")?.scrollTo(0, 0);
      this.host.requestUpdate();
    };
    return html`<div class="row">
      ${button("Previous", turnTo(page - 1), page > 0)}
      ${button("Next", turnTo(page + 1), page < lastPage)}
      ${button("Last", turnTo(lastPage), page < lastPage)}
      <span class="muted">${whole(Math.min(first + 1, rows))}–${whole(Math.min(first + ROWS_A_PAGE, rows))} of ${whole(rows)}</span>
    </div>`;
  }

  private select(row?: number): void {
    this.followed = row;
    this.host.editor.points.select(row);
  }

  /** A point that is picked in the plot comes into sight in the table, without scrolling the page. */
  private followSelection(): void {
    const { selected } = this.host.editor.points;
    if (selected === this.followed) return;
    this.followed = selected;
    if (selected === undefined) return;
    this.page = Math.floor(selected / ROWS_A_PAGE);
    requestAnimationFrame(() => {
      const sheet = this.host.root.querySelector(".sheet");
      const row = sheet?.querySelector<HTMLElement>(".selected");
      if (sheet && row) sheet.scrollTop = row.offsetTop - sheet.clientHeight / 2;
    });
  }

  private type(input: HTMLInputElement, row: number, column: Column): void {
    const { points } = this.host.editor;
    const { name } = column;
    let typed: Column = textColumn(name, [input.value.trim()]);
    if (isNumeric(column)) {
      const { value, doubt } = readValue(input.value, column.kind === "date");
      if (refuse(input, doubt ?? "")) return;
      typed = { ...column, values: Float64Array.of(value ?? Number.NaN) };
    }
    if (cellText(typed, 0) === cellText(column, row)) return;
    points.edit((table) => withBlock(table, { row, names: [name] }, [typed]));
    if (this.columns.slice(0, 2).every((each) => !cellText(each, row)) && !input.value.trim()) {
      points.remove(row, "amend");
    }
    points.refit();
  }

  /** A cell that has been left shows what the table holds, unless it is still to be corrected. */
  private restore(input: HTMLInputElement, row: number, place: number): void {
    const column = this.columns[place];
    if (column && input.validity.valid) input.value = cellText(column, row);
  }

  /** Up and down as in a spreadsheet. Enter goes on to the next cell, as points are read out. */
  private press(event: KeyboardEvent, row: number, place: number): void {
    const input = inputOf(event);
    // Slide decks listen for the same keys.
    event.stopPropagation();
    if (event.key === "Escape") {
      refuse(input, "");
      this.restore(input, row, place);
    }
    const wraps = event.key === "Enter" && place === this.columns.length - 1;
    const down = ROW_STEPS[event.key] ?? Number(wraps);
    if (event.isComposing || (!down && event.key !== "Enter")) return;
    event.preventDefault();
    // Leaving the cell commits it, which may make the row to go to.
    input.blur();
    const next = event.key === "Enter" ? (place + 1) % this.columns.length : place;
    if (input.validity.valid) this.focusOn(row + down, next);
    else input.focus();
  }

  private focusOn(wanted: number, place: number): void {
    const { root, editor, requestUpdate } = this.host;
    const { table, editable } = editor.points;
    const row = Math.max(0, Math.min(wanted, rowCount(table as Table) - Number(!editable)));
    this.page = Math.floor(row / ROWS_A_PAGE);
    requestUpdate();
    (root.host as ReactiveElement).updateComplete.then(() => {
      const input = root.querySelector<HTMLInputElement>(`[data-cell="${row} ${place}"]`);
      input?.focus();
      input?.select();
    });
  }

  private paste(event: ClipboardEvent, row: number, place: number): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!this.host.editor.points.editable || !/[\t\r\n]/.test(text.trim())) return;
    event.preventDefault();
    this.take(text, row, place);
  }

  private async take(text: string, row: number, place: number, reading?: Reading): Promise<void> {
    const { points } = this.host.editor;
    const before = points.table;
    try {
      const isInFirstCell = row + place === 0;
      const paste = { text, into: this.columns[place], isInX: place === 0, isInFirstCell, reading };
      const pasted = await readPasted(paste, this.host.requests);
      if (!pasted || points.table !== before) return;
      const rows = row + rowCount(pasted);
      const limit = limitPassed(rows, pasted.columns.length);
      if (limit) throw new Error(`That is more than ${limit}, the limit.`);
      if (isInFirstCell && pasted.columns.length > 1) this.replaceWith(pasted);
      else {
        const names = this.columns.slice(place).map(({ name }) => name);
        points.edit((table) => withBlock(table, { row, names }, pasted.columns));
        points.refit();
      }
      this.tell(
        [`Pasted ${plural(rowCount(pasted), "row")}.`, ...(pasted.changes ?? [])].join(" "),
      );
    } catch (error) {
      const { message } = error as Error;
      const readings = error instanceof Ambiguity ? error.readings : [];
      const choices = readings.map(([title, chosen]) =>
        button(title, () => this.take(text, row, place, chosen)),
      );
      this.tell(
        html`<p class="refusal">Nothing was pasted. ${message}</p><div class="row">${choices}</div>`,
      );
    }
  }

  /** As in a spreadsheet's chart, the first column of numbers is x, and the next is y. */
  private replaceWith(table: Table): void {
    const { store } = this.host;
    const asides = new Map(table.asides);
    const numeric = table.columns.filter(isNumeric).map(({ name }) => name);
    const variables = numeric.filter((name) => !asides.has(name));
    const [x, y] = variables.length > 1 ? variables : numeric;
    if (!y) throw new Error("The points need two columns of numbers.");
    store.change({ ...store.cleared(({ perExample }) => perExample), table, x, y });
  }

  private async copy(): Promise<void> {
    const text = toTabbed(this.columns);
    try {
      await navigator.clipboard.writeText(text);
      this.tell("Copied, for pasting into a spreadsheet.");
    } catch {
      this.tell(html`<p>The browser would not copy it. Select it here:</p>
        <textarea readonly rows="4" aria-label="The table as text" .value=${text}></textarea>`);
    }
  }

  private tell(content: unknown): void {
    this.news = { table: this.host.editor.points.table, content };
    this.host.requestUpdate();
  }
}
