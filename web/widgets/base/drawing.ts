/** What every figure shares: its state, its plots, its sentence, its panels, and its voice. */
import { html, nothing, type TemplateResult } from "lit";
import { Palette } from "../../plot/palette.ts";
import { Plot, type PlotOptions } from "../../plot/plot.ts";
import { addStyles } from "../../plot/sheets.ts";
import { deferred } from "../controls/deferred.ts";
import { wordsIn } from "../state/settings.ts";
import type { FrameState } from "../state/shared.ts";
import type { Cause, Store } from "../state/store.ts";
import figureStyles from "./figure.css";
import type { DrawingHost } from "./hosts.ts";

/** A panel that opens below the figure. `name` is its name for `open` and for `hide`. */
export interface Fold {
  name: string;
  label: string | TemplateResult;
  render(): unknown;
}

const QUIET_BEFORE_SPEAKING_MS = 600;

/**
 * A figure draws its state, and turns gestures into changes of it. Its own fields hold only what
 * ends with a gesture, such as the point under the pointer, and what it has worked out already.
 */
export abstract class Drawing<State extends FrameState> {
  readonly palette: Palette;
  private readonly plots: Plot[] = [];
  private readonly voice = document.createElement("div");
  private turn?: ReturnType<typeof setTimeout>;
  private speech?: ReturnType<typeof setTimeout>;

  private readonly sourcePanel = deferred(
    async () => {
      const { sourcePanel } = await import("../source/panel.ts");
      return sourcePanel({ ...this.host, topics: () => this.topics() });
    },
    () => this.refresh(),
  );

  constructor(
    protected readonly host: DrawingHost<State>,
    styles: string,
  ) {
    for (const css of [figureStyles, styles]) addStyles(host.root, css);
    this.palette = new Palette(host.requestUpdate);
    Object.assign(this.voice, { className: "unseen", role: "status" });
  }

  /** The plots and controls, as children of a column of fixed height. */
  protected abstract render(): TemplateResult;

  /** One plain sentence, from the current result, on what to notice. */
  protected abstract sentence(): string;

  /** What has been computed for it, by the names in py/fitscope/listings.py. */
  protected abstract topics(): string[];

  /** What a screen reader hears once a gesture has settled. */
  protected announcement(): string {
    return this.sentence();
  }

  protected folds(): Fold[] {
    return [];
  }

  protected get state(): State {
    return this.host.store.value;
  }

  /** Change the state, on the reader's behalf. */
  protected set(changes: Partial<State>, cause?: Cause): void {
    this.host.store.change(changes, cause);
  }

  /** Render and draw again, after a change to something that is not in the state. */
  protected refresh(): void {
    this.host.requestUpdate();
  }

  /** Make a plot. It is painted after every update in which its `element` is on show. */
  protected plot(options: PlotOptions): Plot {
    const plot = new Plot(this.palette, options);
    this.plots.push(plot);
    if (this.host.root.isConnected) plot.connect();
    return plot;
  }

  /** Whether `hide` leaves this control in. */
  protected shows(control: string): boolean {
    return !wordsIn(this.state.hide).includes(control);
  }

  /** `content`, unless `hide` names this control. */
  protected readonly control = (name: string, content: unknown): unknown =>
    this.shows(name) ? content : nothing;

  protected isOpen(panel: string): boolean {
    return wordsIn(this.state.open).includes(panel) && this.shows(panel);
  }

  /** Whether painting all of its plots at one go would hold the page up. */
  protected get drawsInTurns(): boolean {
    return false;
  }

  /** Whose data is on show. */
  protected get credit(): string | undefined {
    return undefined;
  }

  /** What must be known about the data to understand the picture. */
  protected caveats(): unknown {
    return nothing;
  }

  /** Whatever stands in the footer after the panels' buttons. */
  protected footnote(): unknown {
    return nothing;
  }

  stage(): TemplateResult {
    const { credit } = this;
    const { remark } = this.host.store;
    const opener = ({ name, label }: Fold): TemplateResult =>
      html`<button type="button" aria-expanded=${this.isOpen(name)} @click=${() => this.toggleFold(name)}>${label}</button>`;
    return html`${this.render()}
      ${this.control("sentence", html`<p class="sentence" part="sentence">${this.sentence()}</p>`)}
      ${this.caveats()}
      ${remark && html`<p class="changes" role="alert">${remark}</p>`}
      <div class="footer" part="footer">
        ${this.allFolds().map(opener)} ${this.footnote()}
        ${credit ? html`<span class="credit">Data: ${credit}</span>` : nothing}
      </div>`;
  }

  below(): TemplateResult {
    const folds = this.allFolds();
    const open = [...new Set(wordsIn(this.state.open))].flatMap((name) =>
      folds.filter((fold) => fold.name === name),
    );
    return html`${open.map((fold) => html`<div class="fold" part="fold">${fold.render()}</div>`)}
    ${this.voice}${this.palette.element}`;
  }

  draw(): void {
    this.palette.read();
    clearTimeout(this.turn);
    if (this.drawsInTurns) this.drawInTurns(this.plots.filter(({ canvas }) => canvas.isConnected));
    else for (const plot of this.plots) plot.draw();
    this.speakWhenQuiet();
  }

  connect(): void {
    for (const plot of this.plots) plot.connect();
  }

  disconnect(): void {
    for (const plot of this.plots) plot.disconnect();
  }

  protected allFolds(): Fold[] {
    const source = { name: "source", label: "Show the Python", render: this.sourcePanel };
    return [...this.folds(), source].filter(({ name }) => this.shows(name));
  }

  private drawInTurns(plots: Plot[]): void {
    this.turn = setTimeout(() => {
      plots[0]?.draw();
      if (plots.length > 1) this.drawInTurns(plots.slice(1));
    });
  }

  /** A panel opens above any others, next to the button that was pressed. */
  private toggleFold(name: string): void {
    const store: Store<FrameState> = this.host.store;
    const others = wordsIn(this.state.open).filter((other) => other !== name);
    const open = this.isOpen(name) ? others : [name, ...others];
    store.change({ open: open.join(" ") || undefined });
  }

  /** Only the widget in use speaks, and only once the reader has paused. */
  private speakWhenQuiet(): void {
    clearTimeout(this.speech);
    if (!this.host.isInUse()) return;
    this.speech = setTimeout(() => {
      const text = this.announcement();
      if (text !== this.voice.textContent) this.voice.textContent = text;
    }, QUIET_BEFORE_SPEAKING_MS);
  }
}
