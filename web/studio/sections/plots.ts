/** The sections that hold a widget. */
import { html, nothing, type TemplateResult } from "lit";
import type { Widget } from "../../widgets/base/widget.ts";
import { button, menu } from "../../widgets/controls/controls.ts";
import { problem, section } from "../controls/layout.ts";
import type { Exporter } from "../export/exporter.ts";
import type { Figures } from "../figures/figures.ts";
import type { Analysis } from "../state/analysis.ts";
import { type Design, isLight, isWide } from "../state/description.ts";
import type { Change } from "../state/editor.ts";
import type { Outcome } from "../state/outcome.ts";
import type { Work } from "../state/work.ts";
import { tooFewRows } from "./findings.ts";

interface Props {
  work: Work;
  change: Change;
  design: Design;
  analysis: Pick<
    Analysis,
    | "rows"
    | "feature"
    | "response"
    | "comparison"
    | "method"
    | "plotted"
    | "drawnInDiagnostics"
    | "wants"
  >;
  figures: Figures;
  exporter: Pick<Exporter, "picture">;
}

interface Plot {
  id: string;
  title: string;
  /** What goes above the widget. */
  lead: unknown;
  widget: Widget;
  /** What must be current before the widget is given its table. */
  after: Outcome<unknown>[];
  /** Gives the widget its table. */
  feed(): void;
}

/** Out of sight on a large table, a widget leaves the page, and only its room is kept. */
function plot({ work, analysis, exporter }: Props, options: Plot): TemplateResult {
  const { id, title, lead, widget, feed, after } = options;
  const failed = after.find((outcome) => outcome.problem);
  if (failed?.problem) return section(id, title, problem(failed.problem));
  const ready = after.every((outcome) => outcome.current);
  const wanted = analysis.wants(id) && (ready || widget.isConnected);
  if (wanted && ready) feed();
  const [wide, narrow] = widget.kind.heights;
  const save = (): void => exporter.picture(work, id, widget);
  const body = html`${lead}
    <div class="figure result" aria-busy=${!ready} .style=${`--wide: ${wide}px; --narrow: ${narrow}px`}>
      <div>${wanted ? widget : nothing}</div>
    </div>`;
  return section(id, title, body, button("Save as PNG", save, wanted && ready));
}

export function paths(props: Props): TemplateResult {
  const { design, figures, analysis } = props;
  const use =
    analysis.method === "ols"
      ? "Choose ridge or the lasso above to make one of these your model."
      : "The slider sets your model’s λ, and the path that is cross-validated is its method.";
  return plot(props, {
    id: "paths",
    title: "Ridge and lasso paths",
    lead: html`<p class="muted">How each coefficient shrinks as the penalty λ grows. ${use}</p>`,
    widget: figures.widget("path"),
    // The comparison does the same work, and Python remembers it. Unlike a widget that has
    // scrolled away, that can always be cancelled.
    after: [isLight(design) ? analysis.rows : analysis.comparison],
    feed: () => figures.paths(design),
  });
}

export function scatter(props: Props): TemplateResult {
  const { change, design, figures, analysis } = props;
  const names = design.names.map((name): [string, string] => [name, name]);
  const choose = (plotted: string): void => change({ plotted }, "plot");
  return plot(props, {
    id: "scatter",
    title: "One predictor at a time",
    lead: html`<div class="row">
      <label>Plot ${design.response} against ${menu("Predictor to plot", names, design.names[analysis.plotted], choose)}</label>
      <span class="muted">This line ignores the other predictors.</span>
    </div>`,
    widget: figures.widget("fit"),
    after: [analysis.response, analysis.feature],
    feed: () => figures.scatter(design),
  });
}

export function diagnostics(props: Props): TemplateResult {
  const { design, figures, analysis } = props;
  const [id, title] = ["diagnostics", "Diagnostics"];
  if (isWide(design)) {
    const why = html`<p class="muted">${tooFewRows(design)} It leaves no residuals to check. Choose fewer predictors to see them.</p>`;
    return section(id, title, why);
  }
  const which = analysis.method === "ols" ? "" : ", with no penalty";
  return plot(props, {
    id,
    title,
    lead: html`<p class="muted">Checks of the least-squares fit on these terms${which}. Select a point to see its row, or to exclude it.</p>`,
    widget: figures.widget("diagnostics"),
    after: analysis.drawnInDiagnostics,
    feed: () => figures.diagnostics(design),
  });
}
