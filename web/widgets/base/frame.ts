/** What every element shares, with or without a table: its state, and the frame around its figure. */
import {
  type CSSResultGroup,
  html,
  LitElement,
  nothing,
  type TemplateResult,
  unsafeCSS,
} from "lit";
import { property } from "lit/decorators.js";
import type { Backend } from "../../runtime/backend.ts";
import { type Problem, retryable } from "../../runtime/requests.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import { attribute } from "../state/attribute.ts";
import type { FrameState } from "../state/shared.ts";
import { Store } from "../state/store.ts";
import frameStyles from "./frame.css";
import type { DrawingHost, ProseHost } from "./hosts.ts";
import type { FrameKind, Status } from "./kind.ts";
import { LoadPolicy } from "./load-policy.ts";
import { PLACEMENT, type Placement } from "./placement.ts";

/** What a frame needs of its figure. */
export interface Contents {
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
 * @csspart fold - Each panel that is open below it.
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
export abstract class Frame<State extends FrameState, Content extends Contents> extends LitElement {
  static override styles: CSSResultGroup = unsafeCSS(frameStyles);

  /** The names of controls to leave out. */
  @attribute() hide?: string | null;
  /** The names of the panels that are open below the figure, such as `source`. */
  @attribute() open?: string | null;
  /** `light` or `dark`. By default the widget follows the page. */
  @attribute() theme?: string | null;
  /** When Python may be fetched: `visible` (the default), `intent`, `ahead` or `eager`. */
  @attribute() load?: string | null;
  /** What computes its results. */
  @property({ attribute: false }) backend: Backend = pageBackend;

  protected readonly placement = new Store<Placement>(PLACEMENT);
  protected readonly policy = new LoadPolicy(this, () => this.placement.value.load);
  protected figure?: Content;
  private figureProblem?: Problem;
  private figureRequest?: Promise<void>;
  /** The phrase that last arranged it. */
  private phrase?: Element;

  constructor(
    readonly kind: FrameKind,
    protected readonly store = new Store<State>(kind.settings),
  ) {
    super();
    store.watch(() => this.requestUpdate());
    this.placement.watch(() => this.requestUpdate());
  }

  abstract get status(): Status;
  /** Whether the result on show answers an earlier state. */
  abstract get stale(): boolean;
  /** Whether to show that it does. */
  protected abstract get faded(): boolean;
  protected abstract get busy(): boolean;
  protected abstract loadFigure(): Promise<Content>;
  protected abstract notice(): TemplateResult | typeof nothing;
  /** What stands in for the figure until that has loaded. */
  protected placeholder?(): TemplateResult;

  /** All that a reader can arrange, as plain data. What a new one leaves out takes its default. */
  get state(): State {
    return this.store.value;
  }

  set state(state: object) {
    this.setState({ ...this.store.cleared(({ local }) => !local), ...state });
  }

  /** Change some settings, given as values or as attributes. If one is bad it throws, and none changes. */
  setState(changes: object): void {
    this.store.change(this.store.check(changes), "given");
  }

  proseHost(): ProseHost {
    const operate = (phrase: Element): void => {
      this.phrase = phrase;
      this.policy.touch();
      this.requestUpdate();
    };
    return { store: this.store as Store<object> as ProseHost["store"], operate };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.figure?.connect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.figure?.disconnect();
  }

  /** Where the value of an `@attribute` is kept. */
  protected storeOf(name: string): Store<object> {
    return Object.hasOwn(PLACEMENT, name) ? this.placement : this.store;
  }

  /** A figure that did not load, or a bad attribute. */
  protected get frameProblem(): Problem | undefined {
    const message = this.placement.complaint ?? this.store.complaint;
    return this.figureProblem ?? (message ? { message } : undefined);
  }

  protected drawingHost(): DrawingHost<State> {
    return {
      root: this.renderRoot as ShadowRoot,
      store: this.store,
      isInUse: () => !!(this.shadowRoot?.activeElement || this.phrase?.matches(":focus")),
      requestUpdate: () => this.requestUpdate(),
      addController: (controller) => this.addController(controller),
    };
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
        ${figure?.stage() ?? this.placeholder?.()}
        <div class="notices">${this.notice()}</div>
      </div>
      ${figure?.below()}
    </div>`;
  }

  protected fetchFigure(): Promise<void> {
    this.figureRequest ??= this.loadFigure()
      .then((figure) => {
        this.figure = figure;
        if (this.isConnected) figure.connect();
      })
      .catch((error) => {
        this.figureProblem = retryable(`The figure did not load. ${error.message}`, () => {
          this.figureProblem = this.figureRequest = undefined;
          this.fetchFigure();
          this.requestUpdate();
        });
      })
      .then(() => this.requestUpdate());
    return this.figureRequest;
  }

  protected reflect(attribute: string, value?: string): void {
    if (value === undefined) this.removeAttribute(attribute);
    else if (this.getAttribute(attribute) !== value) this.setAttribute(attribute, value);
  }

  protected emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
