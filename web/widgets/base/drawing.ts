/** What every figure shares: its plots, its sentence, its folds, and its voice. */
import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { Palette } from "../../plot/palette.ts";
import { Plot, type PlotOptions } from "../../plot/plot.ts";
import figureStyles from "./figure.css";
import type { Frame } from "./frame.ts";
import { SourceViewer } from "./source.ts";

/** A panel that opens below the figure. `name` is also its name for `hide`. */
export interface Fold {
  name: string;
  label: string;
  render(): unknown;
}

const QUIET_BEFORE_SPEAKING_MS = 600;

const sheets = new Map<string, CSSStyleSheet>();

function sheetOf(css: string): CSSStyleSheet {
  const sheet = sheets.get(css) ?? (unsafeCSS(css).styleSheet as CSSStyleSheet);
  sheets.set(css, sheet);
  return sheet;
}

export abstract class Drawing<Host extends Frame> {
  readonly palette: Palette;
  private readonly plots: Plot[] = [];
  private readonly source: SourceViewer;
  private readonly voice = document.createElement("div");
  private speech?: ReturnType<typeof setTimeout>;

  /** `mainSource` is the file that "Show the Python" opens on. */
  constructor(
    readonly widget: Host,
    styles: string,
    mainSource: string,
  ) {
    const root = widget.renderRoot as ShadowRoot;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheetOf(figureStyles), sheetOf(styles)];
    this.palette = new Palette(() => this.refresh());
    this.source = new SourceViewer(widget.kind.view, mainSource, () => this.refresh());
    Object.assign(this.voice, { className: "unseen", role: "status" });
  }

  /** The plots and controls, as children of a column of fixed height. */
  protected abstract render(): TemplateResult;

  /** One plain sentence, from the current result, on what to notice. */
  protected abstract sentence(): string;

  /** What a screen reader hears once a gesture has settled. */
  protected announcement(): string {
    return this.sentence();
  }

  protected get openFold(): string | undefined {
    return this.widget.open ?? undefined;
  }

  protected folds(): Fold[] {
    return [];
  }

  /** Make a plot. It is painted after every update in which its `element` is on show. */
  plot(options: PlotOptions): Plot {
    const plot = new Plot(this.palette, options);
    this.plots.push(plot);
    if (this.widget.isConnected) plot.connect();
    return plot;
  }

  /** Render and draw again, after a change to something that only the figure holds. */
  refresh(): void {
    this.widget.requestUpdate();
  }

  /** `content`, unless `hide` names this control. */
  protected control(name: string, content: unknown): unknown {
    return this.widget.shows(name) ? content : nothing;
  }

  /** Whose data is on show. */
  protected get credit(): string | undefined {
    return undefined;
  }

  /** What must be known about the data to understand the picture. */
  protected caveats(): unknown {
    return nothing;
  }

  stage(): TemplateResult {
    const { credit } = this;
    const opener = ({ name, label }: Fold): TemplateResult =>
      html`<button type="button" aria-expanded=${name === this.openFold} @click=${() => this.toggleFold(name)}>${label}</button>`;
    return html`${this.render()}
      ${this.control("sentence", html`<p class="sentence" part="sentence">${this.sentence()}</p>`)}
      ${this.caveats()}
      <div class="footer" part="footer">
        ${this.allFolds().map(opener)}
        ${credit ? html`<span class="credit">Data: ${credit}</span>` : nothing}
      </div>`;
  }

  below(): TemplateResult {
    const fold = this.allFolds().find(({ name }) => name === this.openFold);
    return html`${fold ? html`<div class="fold" part="fold">${fold.render()}</div>` : nothing}
    ${this.voice}${this.palette.element}`;
  }

  draw(): void {
    this.palette.read();
    for (const plot of this.plots) plot.draw();
    this.speakWhenQuiet();
  }

  connect(): void {
    for (const plot of this.plots) plot.connect();
  }

  disconnect(): void {
    for (const plot of this.plots) plot.disconnect();
  }

  protected allFolds(): Fold[] {
    const source = { name: "source", label: "Show the Python", render: () => this.source.render() };
    return [...this.folds(), source].filter(({ name }) => this.widget.shows(name));
  }

  private toggleFold(name: string): void {
    this.widget.open = name === this.openFold ? undefined : name;
  }

  /** Only the widget in use speaks, and only once the reader has paused. */
  private speakWhenQuiet(): void {
    clearTimeout(this.speech);
    if (!this.widget.shadowRoot?.activeElement) return;
    this.speech = setTimeout(() => {
      const text = this.announcement();
      if (text !== this.voice.textContent) this.voice.textContent = text;
    }, QUIET_BEFORE_SPEAKING_MS);
  }
}
