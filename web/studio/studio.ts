/** The studio's state: the open work, its history, the selected row, and what to tell the user. */
import { LitElement, type TemplateResult } from "lit";
import { History } from "../data/history.ts";
import { Exports } from "./export/exporter.ts";
import { Figures } from "./figures.ts";
import { listenToPage } from "./import/drop-and-paste.ts";
import { Intake } from "./import/importer.ts";
import { isLight } from "./matrix.ts";
import { report } from "./report.ts";
import { Analysis } from "./state/analysis.ts";
import type { Choices, Work } from "./state/work.ts";
import { Keeper } from "./storage/autosave.ts";

export interface Notice {
  message: string;
  isProblem?: boolean;
  action?: [label: string, act: () => void];
}

const newHistory = (): History<Work> =>
  new History(({ choices }) => choices.excluded.length + choices.settings.length);

export class Studio extends LitElement {
  work?: Work;
  selected: number | null = null;
  notice?: Notice;
  history = newHistory();
  /** The stored work has been looked for, so an empty studio is truly empty. */
  started = false;
  /** What is typed in each list's search box, and which long lists are shown in full. */
  readonly searches = new Map<string, string>();
  readonly unfolded = new Set<string>();

  readonly keeper = new Keeper(this);
  readonly intake: Intake = new Intake(this);
  readonly analysis = new Analysis(this);
  readonly exports: Exports = new Exports(this);
  figures: Figures = new Figures(this);

  private gesture?: string;
  private readonly near = new Set<string>();
  private readonly watched = new Set<Element>();
  private readonly viewport = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      this.near[isIntersecting ? "add" : "delete"](target.id);
    }
    this.requestUpdate();
  });

  /** On a large table, a section is computed only while it is in sight. */
  readonly wants = (section: string): boolean =>
    this.near.has(section) || (!!this.analysis.matrix && isLight(this.analysis.matrix));

  /** Opens other work, which is new unless `loaded` says where it is stored. */
  open(work: Work, loaded?: { id: string; revision: string }): void {
    this.notice = undefined;
    this.start(work);
    this.keeper.begin(work, loaded);
    if (!this.started) return;
    scrollTo(0, 0);
    this.updateComplete.then(() =>
      document.getElementById("title")?.focus({ preventScroll: true }),
    );
  }

  /** Work that has been replaced, and that storage has refused, exists only in this message. */
  offerBack(work: Work): void {
    const message = `${work.table.name} was not stored, and is lost once this message goes.`;
    this.tell(message, ["Go back to it", () => this.open(work)]);
  }

  /** The same work on another reading of its file. Undo reaches back to the reading before. */
  replaceTable(work: Work): void {
    this.history = newHistory();
    if (this.work) this.history.observe(this.work);
    this.history.observe(work);
    this.show(work);
  }

  /** Changes with the same `gesture` in a row, such as a slider's, are undone as one. */
  change(change: Partial<Choices>, gesture?: string): void {
    if (!this.work) return;
    const work = { ...this.work, choices: { ...this.work.choices, ...change } };
    this.history.observe(work, !!gesture && gesture === this.gesture);
    this.show(work);
    this.gesture = gesture;
  }

  undo(): void {
    this.show(this.history.undo());
  }

  redo(): void {
    this.show(this.history.redo());
  }

  select(row: number | null): void {
    this.selected = row;
    this.requestUpdate();
  }

  /** Removes work from this browser, and from the page if it is open. */
  async forget(id: string, name: string): Promise<void> {
    const open = id === this.keeper.id ? this.work : undefined;
    try {
      await this.keeper.forget(id);
    } catch (error) {
      return this.warn(`${name} could not be forgotten. ${(error as Error).message}`);
    }
    if (open && !this.keeper.id) this.start(undefined);
    this.tell(
      `${name} is no longer stored in this browser.`,
      open && ["Undo", () => this.open(open)],
    );
  }

  tell(message?: string, action?: Notice["action"]): void {
    this.notice = message ? { message, action } : undefined;
    this.requestUpdate();
  }

  warn(message: string, action?: Notice["action"]): void {
    this.notice = { message, action, isProblem: true };
    this.requestUpdate();
  }

  /** Brings a section into sight, and the keyboard with it. */
  async reveal(id: string): Promise<void> {
    this.requestUpdate();
    await this.updateComplete;
    const section = document.getElementById(id);
    section?.scrollIntoView();
    section?.focus({ preventScroll: true });
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override async firstUpdated(): Promise<void> {
    listenToPage(this);
    await this.intake.openAddress();
    this.started = true;
    this.requestUpdate();
  }

  protected override willUpdate(): void {
    this.analysis.update(this.work, this.wants);
  }

  protected override render(): TemplateResult {
    return report(this);
  }

  protected override updated(): void {
    for (const section of new Set([...this.watched, ...this.querySelectorAll("section")])) {
      if (section.isConnected === this.watched.has(section)) continue;
      this.viewport[section.isConnected ? "observe" : "unobserve"](section);
      this.watched[section.isConnected ? "add" : "delete"](section);
      this.near.delete(section.id);
    }
  }

  private start(work?: Work): void {
    this.history = newHistory();
    if (work) this.history.observe(work);
    this.searches.clear();
    this.unfolded.clear();
    this.present(work);
  }

  private show(work?: Work): void {
    if (!work) return;
    this.present(work);
    this.keeper.keep(work);
  }

  private present(work?: Work): void {
    if (work?.table !== this.work?.table) {
      this.selected = null;
      this.figures = new Figures(this);
    }
    this.work = work;
    this.gesture = undefined;
    this.requestUpdate();
  }
}
