/** What every element shares, with or without a table: the frame around its figure. */

import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { property } from "lit/decorators.js";
import type { Backend } from "../../runtime/backend.ts";
import type { Problem } from "../../runtime/requests.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import { oneOf, wordsIn } from "./attributes.ts";
import frameStyles from "./frame.css";
import { LOAD_MODES, LoadPolicy } from "./load-policy.ts";

export type Status = "preview" | "loading" | "live" | "failed";

export interface FrameKind {
  /** The module in fitscope.views that computes it. */
  view: string;
  /** The names that `hide` accepts, besides "sentence" and "source". */
  controls: string[];
  /** Its height in pixels, wide and narrow. That is held from the start, so nothing shifts. */
  heights: [wide: number, narrow: number];
}

/** What a frame needs of its figure. */
interface Contents {
  stage(): TemplateResult;
  below(): TemplateResult;
  connect(): void;
  disconnect(): void;
}

/**
 * An element holds a widget's state and its contract. Its figure, fetched once the widget is near
 * the screen, holds the drawing and the gestures.
 *
 * @fires fitscope-result - A new result has been drawn. It bubbles; `detail` is `result`.
 * @csspart frame - The whole widget.
 * @csspart toolbar - The row of controls above the figure.
 * @csspart button - Each button.
 * @csspart toggle - Each switch.
 * @csspart menu - Each menu.
 * @csspart plot - Each plot.
 * @csspart notice - A message, or the progress of a download.
 * @csspart footer - The row below the figure.
 * @csspart fold - The panel that is open below it.
 * @csspart sentence - What to notice in the current result.
 * @cssprop --fitscope-height - The height, of which the plots take the slack.
 * @cssprop [--fitscope-font-size=14px] - The size of text.
 * @cssprop --fitscope-fit - The colour of least squares.
 * @cssprop --fitscope-ridge - The colour of ridge.
 * @cssprop --fitscope-lasso - The colour of the lasso.
 * @cssprop --fitscope-point - The colour of the data.
 * @cssprop --fitscope-residual - The colour of residuals.
 * @cssprop --fitscope-truth - The colour of the true model.
 * @cssprop --fitscope-yours - The colour of the reader's own line.
 * @cssprop --fitscope-muted - The colour of secondary text.
 * @cssprop --fitscope-grid - The colour of grid lines.
 * @cssprop --fitscope-paper - The colour behind labels and notices.
 */
export abstract class Frame<Content extends Contents = Contents> extends LitElement {
  static override styles = unsafeCSS(frameStyles);

  /** The names of controls to leave out. */
  @property() hide?: string | null;
  /** `light` or `dark`. By default the widget follows the page. */
  @property() theme?: string | null;
  /** When Python may be fetched: `visible` (the default), `intent` or `eager`. */
  @property() load?: string | null;
  /** The name of the panel that is open below the figure, such as `source`. */
  @property() open?: string | null;
  /** What computes its results. */
  @property({ attribute: false }) backend: Backend = pageBackend;

  abstract readonly kind: FrameKind;

  protected readonly policy = new LoadPolicy(this);
  protected figure?: Content;
  protected figureProblem?: Problem;
  private figureRequest?: Promise<void>;

  abstract get status(): Status;
  /** Whether the result on show answers an earlier state. */
  abstract get stale(): boolean;
  protected abstract get busy(): boolean;
  protected abstract makeFigure(): Promise<Content>;
  protected abstract notice(): TemplateResult | typeof nothing;

  /** Whether to show that it does. */
  get faded(): boolean {
    return this.stale;
  }

  /** Whether `hide` leaves this control in. */
  shows(control: string): boolean {
    return !wordsIn(this.hide).includes(control);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.figure?.connect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.figure?.disconnect();
  }

  /** With an `async` script, the element can exist before its children have been parsed. */
  protected override async scheduleUpdate(): Promise<void> {
    if (document.readyState === "loading" && !this.nextSibling) {
      await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed, { once: true }));
    }
    super.scheduleUpdate();
  }

  protected override render(): TemplateResult {
    const { figure } = this;
    const [wide, narrow] = this.kind.heights;
    // Until its controls exist the stage is a tab stop, or Tab would pass the whole figure by.
    const holdsFocus = this.shadowRoot?.activeElement?.matches(".stage");
    return html`<div class="frame" part="frame" data-theme=${this.theme ?? nothing}>
      <div
        class="stage ${this.faded ? "stale" : ""}"
        .style=${`--wide: ${wide}px; --narrow: ${narrow}px`}
        role="group"
        aria-label="Interactive figure"
        tabindex=${!figure ? 0 : holdsFocus ? -1 : nothing}
        aria-busy=${this.busy}
      >
        ${figure?.stage()}${this.notice()}
      </div>
      ${figure?.below()}
    </div>`;
  }

  protected fetchFigure(): void {
    this.figureRequest ??= this.makeFigure()
      .then((figure) => {
        this.figure = figure;
        if (this.isConnected) figure.connect();
      })
      .catch((error) => {
        const message = `The figure's script did not load (${error.message}).`;
        // Browsers remember a failed import for as long as the page lives.
        this.figureProblem = { message, retry: () => location.reload() };
      })
      .then(() => this.requestUpdate());
  }

  /** Throws if one of the frame's own attributes is bad. */
  protected checkFrame(): void {
    oneOf("load", this.load, LOAD_MODES);
    oneOf("theme", this.theme, ["light", "dark", "auto"]);
    for (const name of wordsIn(this.hide)) {
      oneOf("hide", name, [...this.kind.controls, "sentence", "source"]);
    }
  }

  protected reflectStatus(): void {
    const { status } = this;
    if (this.getAttribute("status") !== status) this.setAttribute("status", status);
  }

  protected emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
