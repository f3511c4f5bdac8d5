/** A file's lines as they stand, marked with what became of each. Only an excerpt is fetched. */
import { html, LitElement, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import type { Line, LinesReply } from "../../data/replies/studio/lines.ts";
import { plural, whole } from "../../plot/format.ts";
import { RequestController } from "../../runtime/requests.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import { problem } from "../controls/layout.ts";
import { excerpt, leftOutIn, type Range, skippedAt } from "./excerpt.ts";
import { isWorkbook, type Reader, type Reading } from "./reader.ts";

interface Asked {
  data: Uint8Array;
  encoding: string | null;
  sheet: string | null;
  ranges: Range[];
}

const A_PAGE = 12;
const MORE_LINES = 50;

export class RawLines extends LitElement {
  @property({ attribute: false }) reading!: Reading;
  @property({ attribute: false }) reader!: Pick<Reader, "amend">;
  /** The line that a question is about. */
  @property({ attribute: false }) inQuestion?: number;
  @property({ attribute: false }) private selected?: number;
  @property({ attribute: false }) private opened: Range[] = [];
  @property({ attribute: false }) private data?: Uint8Array;

  private readonly request = new RequestController<LinesReply, Asked>(this, () => pageBackend);
  private file?: Blob;
  private sheet: string | null = null;
  /** The line to scroll to, once it has arrived. */
  private sought?: number;
  private asked?: number;

  /** The lines on show, unless they are another file's or another sheet's. */
  private get reply(): LinesReply | undefined {
    const { shown } = this.request;
    return shown && shown.data === this.data && shown.sheet === this.sheet
      ? shown.reply
      : undefined;
  }

  private get count(): number {
    return this.reply?.count ?? this.reading.source.found.line_count ?? A_PAGE;
  }

  private get headerLine(): number | undefined {
    const { found, options } = this.reading.source;
    return found.header_line ?? (typeof options.header === "number" ? options.header : undefined);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override willUpdate(): void {
    const { source, skipped } = this.reading;
    const { file, found, options } = source;
    const sheet = found.sheet ?? options.sheet ?? null;
    if (file !== this.file || sheet !== this.sheet) {
      this.opened = [];
      this.selected = this.asked = undefined;
    }
    if (file !== this.file) this.load(file);
    if (this.inQuestion !== this.asked) this.sought = this.asked = this.inQuestion;
    this.sheet = sheet;
    if (!this.data) return;
    const marked = [this.headerLine, this.inQuestion].flatMap((line): Range[] =>
      line ? [[line - 1, line + 3]] : [],
    );
    const ranges = excerpt(this.count, skipped, [...marked, ...this.opened]);
    const encoding = found.encoding ?? options.encoding ?? null;
    this.request.want({
      view: "studio.lines",
      state: { data: this.data, encoding, sheet, ranges },
    });
    this.request.ask();
  }

  protected override render(): unknown {
    const { reply, request, selected } = this;
    const trouble = request.refusal ?? request.failure;
    if (trouble) return problem(trouble);
    const lines = reply?.lines ?? [];
    const width = Math.max(1, ...lines.map(({ cells }) => cells.length));
    const isShown = lines.some(({ number }) => number === selected);
    const grid = html`<table
      role="grid"
      tabindex="0"
      class=${isWorkbook(this.reading.source) ? "cells" : "text"}
      aria-label="Lines of the file"
      aria-describedby="line-keys"
      aria-activedescendant=${isShown ? `line-${selected}` : nothing}
      @keydown=${this.onKey}
    >
      <tbody>${lines.map((line, at) => this.rows(line, lines[at - 1]?.number ?? 0, width))}</tbody>
    </table>`;
    const goTo = (event: Event): unknown =>
      inputOf(event).value && this.select(Math.round(inputOf(event).valueAsNumber));
    const finder = html`<label class="muted">Go to line
      <input type="number" min="1" max=${this.count} @change=${goTo} /></label>`;
    return html`<header><h2>In the file</h2>${this.count > MORE_LINES ? finder : nothing}</header>
      <div class="lines" aria-busy=${!request.current}>
        ${lines.length ? grid : html`<p class="muted">${reply ? "There are no lines." : "Loading…"}</p>`}
      </div>
      <div class="row actions">${this.actions()}</div>
      <p id="line-keys" hidden>Arrow keys select a line; Space leaves it out or puts it back.</p>`;
  }

  protected override updated(): void {
    const row = this.querySelector<HTMLElement>(`#line-${this.sought}`)?.parentElement;
    const box = this.querySelector(".lines");
    if (!row || !box || !this.request.current) return;
    this.sought = undefined;
    // Not scrollIntoView, which would move the page as well.
    const [top, bottom] = [row.offsetTop - row.offsetHeight, row.offsetTop + 2 * row.offsetHeight];
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, bottom - box.clientHeight));
  }

  private async load(file: Blob): Promise<void> {
    this.file = file;
    this.data = undefined;
    const data = new Uint8Array(await file.arrayBuffer());
    if (file === this.file) this.data = data;
  }

  /** A line, after the gap that comes before it and the caption that starts its run. */
  private rows({ number, cells }: Line, before: number, width: number): TemplateResult {
    const caption = this.captionOf(number);
    const isHeader = number === this.headerLine;
    const marks = { out: !!skippedAt(this.reading.skipped, number), names: isHeader };
    const isBlank = !cells.some((cell) => cell.trim());
    const startsRun = number > before + 1 || caption !== this.captionOf(before);
    const heading = html`<tr class=${classMap({ caption: true, ...marks })}>
      <td colspan=${width + 1}><span>${caption}</span></td></tr>`;
    const padded = Array.from({ length: width }, (_, at) => cells[at] ?? "");
    return html`${number > before + 1 ? this.gap([before + 1, number - 1], width) : nothing}
      ${caption && startsRun && !(isBlank && !this.canPutBack(number)) ? heading : nothing}
      <tr
        class=${classMap({ ...marks, asked: number === this.inQuestion })}
        aria-selected=${number === this.selected}
        @click=${() => (this.selected = number)}
      >
        <th scope="row" id="line-${number}">${number}</th>
        ${padded.map((cell) => html`<td>${withTabs(cell)}</td>`)}
      </tr>`;
  }

  private captionOf(line: number): string | undefined {
    if (line === this.headerLine) return "Column names";
    const reason = skippedAt(this.reading.skipped, line)?.reason;
    if (reason) return `Left out: ${reason}`;
    if (line === this.inQuestion) return "In question";
    return this.reading.source.options.keep?.includes(line) ? "Put back" : undefined;
  }

  private gap([first, last]: Range, width: number): TemplateResult {
    const out = leftOutIn(this.reading.skipped, [first, last]);
    const label = `${plural(last - first + 1, "more line")}${out ? `, ${whole(out)} left out` : ""}`;
    const show = (): void => {
      this.opened = [...this.opened, [first, first + MORE_LINES - 1]];
    };
    return html`<tr class="gap" @click=${show}>
      <td colspan=${width + 1}><span>⋯ ${label}</span></td></tr>`;
  }

  private canPutBack(line: number): boolean {
    const reason = skippedAt(this.reading.skipped, line)?.reason;
    return !!reason && !this.reply?.never_rows.includes(reason);
  }

  private toggle(line: number): void {
    if (this.canPutBack(line)) this.reader.amend({ keep: [line] });
    else if (this.isRow(line)) this.reader.amend({ drop: [line] });
  }

  private isRow(line: number): boolean {
    return line !== this.headerLine && !skippedAt(this.reading.skipped, line);
  }

  private actions(): unknown {
    const { selected: line, reader } = this;
    if (!line) {
      return html`<span class="muted">Select a line to leave it out, put it back or take the names from it.</span>`;
    }
    const [first = null, last = null] = this.reading.source.options.rows ?? [];
    const alike = skippedAt(this.reading.skipped, line)?.lines ?? [];
    const canPutBack = this.canPutBack(line);
    const putBackAll = (): void => reader.amend({ keep: [...alike] });
    const startHere = (): void =>
      reader.amend({ rows: [line, last && last >= line ? last : null] });
    const endHere = (): void =>
      reader.amend({ rows: [first && first <= line ? first : null, line] });
    return html`${button(alike.length ? "Put back" : "Leave out", () => this.toggle(line), canPutBack || this.isRow(line))}
      ${canPutBack && alike.length > 1 ? button(`Put back all ${whole(alike.length)}`, putBackAll) : nothing}
      ${button("Use as names", () => reader.amend({ header: line }), line !== this.headerLine)}
      ${button("Start here", startHere)} ${button("End here", endHere)}`;
  }

  private select(wanted: number): void {
    const line = Math.max(1, Math.min(wanted, this.count));
    this.selected = this.sought = line;
    if (!this.reply?.lines.some(({ number }) => number === line)) {
      this.opened = [...this.opened, [line - A_PAGE, line + A_PAGE]];
    }
    this.requestUpdate();
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const { selected } = this;
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -A_PAGE, PageDown: A_PAGE }[event.key];
    const end = { Home: 1, End: this.count }[event.key];
    if (event.key === " " && selected) this.toggle(selected);
    else if (end) this.select(end);
    else if (step) this.select(selected ? selected + step : 1);
    else return;
    event.preventDefault();
  };
}

/** A tab would pass for spaces. */
const withTabs = (text: string): unknown =>
  text.includes("\t")
    ? text.split("\t").map((part, at) => [at ? html`<span class="tab">\t</span>` : nothing, part])
    : text;
