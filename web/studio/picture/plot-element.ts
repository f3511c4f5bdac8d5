/** An element that is one plot, painted after each update. */
import {
  html,
  LitElement,
  nothing,
  type PropertyValues,
  type TemplateResult,
  unsafeCSS,
} from "lit";
import { Palette } from "../../plot/palette.ts";
import { Plot } from "../../plot/plot.ts";
import figureStyles from "../../widgets/base/figure.css";
import frameStyles from "../../widgets/base/frame.css";

export abstract class PlotElement extends LitElement {
  static override styles = [frameStyles, figureStyles, ".frame, .plot { height: 100% }"].map(
    unsafeCSS,
  );

  readonly palette = new Palette(() => this.requestUpdate());
  protected readonly plot = new Plot(this.palette, {
    paint: (plot) => this.paint(plot),
    describe: () => this.describe(),
  });

  protected abstract paint(plot: Plot): void;
  protected abstract describe(): string;

  /** What a screen reader is told when it changes. */
  protected spoken(): unknown {
    return nothing;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.plot.connect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.plot.disconnect();
  }

  protected override render(): TemplateResult {
    return html`<div class="frame">
      ${this.plot.element}${this.palette.element}<div class="unseen" role="status">${this.spoken()}</div>
    </div>`;
  }

  protected override updated(_: PropertyValues): void {
    this.palette.read();
    this.plot.draw();
  }
}
