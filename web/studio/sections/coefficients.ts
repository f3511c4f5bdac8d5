/** The fit in a sentence, its figures of merit, and its coefficients: what R's summary() shows. */
import { html, nothing, type TemplateResult } from "lit";
import type { ModelReply } from "../../data/replies/studio/model.ts";
import { DASH, digits, short, whole } from "../../plot/format.ts";
import { readouts } from "../../widgets/controls/controls.ts";
import { notes, result, table } from "../controls/layout.ts";
import { folded } from "../controls/long-lists.ts";
import { isWide } from "../state/description.ts";
import type { ViewState } from "../state/view-state.ts";
import { byEffect, finding, readingNotes, tooFewRows } from "./findings.ts";
import type { ModelContext, Section } from "./section.ts";

type Readout = [label: string, value: string];

const MOST_TERMS = 24;

const rangeText = (low?: number | null, high?: number | null): string =>
  Number.isFinite(low) ? `${digits(low)} to ${digits(high)}` : DASH;

export const pText = (p: number | null): string =>
  p !== null && p < 1e-4 ? "< 0.0001" : digits(p, 2);

function twoPlaces(value: number): string {
  if (!Number.isFinite(value)) return DASH;
  const size = Math.abs(value) < 1e5 ? Math.abs(value).toFixed(2) : short(Math.abs(value));
  return value <= -0.005 ? `−${size}` : size;
}

/** A dot on its interval, or a bar from zero. All rows share the scale −reach to reach. */
function effect(value: number, [low, high]: number[], reach: number): TemplateResult {
  const place = (at: number): number => 50 + (50 * at) / reach;
  const hasInterval = Number.isFinite(low);
  const [from, to] = hasInterval ? [low, high] : [Math.min(value, 0), Math.max(value, 0)];
  const style = `--from: ${place(from)}%; --to: ${place(to)}%; --at: ${place(value)}%`;
  return html`<span class="effect">
    <span class=${hasInterval ? "interval" : "bar"} .style=${style}></span>
    <span>${twoPlaces(value)}</span>
  </span>`;
}

const breakable = (text: string): unknown =>
  text.split(/(?<=:)/).map((piece) => html`${piece}<wbr />`);

/** A long interaction breaks between its parts, and not inside one. */
export const termName = (name: string): unknown =>
  name
    .split(/(?<=\):)|(?<=:)(?=\()/)
    .map((part) => html`<span class="part">${breakable(part)}</span>`);

function estimates(viewState: ViewState, reply: ModelReply): TemplateResult {
  const { names, estimate, tests, vif, unit, method, lam, intercept } = reply;
  const order = lam !== null || names.length > MOST_TERMS ? byEffect(reply) : [...names.keys()];
  const kept = order.filter((j) => estimate[j + 1] !== 0).length;
  const most = order.length > MOST_TERMS ? Math.min(kept, MOST_TERMS) : MOST_TERMS;
  const [shown, more] = folded(viewState, "terms", order, most);
  const scaled = (j: number): number[] =>
    [estimate, tests?.lower_95, tests?.upper_95].map(
      (values) => (values?.[j + 1] ?? Number.NaN) * unit[j],
    );
  const reach = Math.max(1e-9, ...shown.flatMap(scaled).map(Math.abs).filter(Number.isFinite));
  const row = (j: number): TemplateResult => {
    const [value, ...interval] = scaled(j);
    const at = j + 1;
    const isQuiet = tests ? !(tests.p[at] < 0.05) : estimate[at] === 0;
    const cells = [digits(estimate[at], 5)];
    if (tests) {
      const { std_error, t, p, lower_95, upper_95 } = tests;
      cells.push(
        digits(std_error[at]),
        twoPlaces(t[at]),
        pText(p[at]),
        rangeText(lower_95[at], upper_95[at]),
      );
    }
    if (vif) cells.push(j < 0 ? "" : vif[j] === Infinity ? "∞" : digits(vif[j], 3));
    return html`<tr class=${j < 0 ? "" : isQuiet ? "quiet" : "clear"}>
      <th scope="row">${termName(names[j] ?? "Intercept")}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
      <td>${j < 0 ? nothing : effect(value, interval, reach)}</td>
    </tr>`;
  };
  const headings = [
    "Term",
    "Coefficient",
    ...(tests ? ["Std. error", "t", "p", "95% interval"] : []),
    ...(vif ? [html`<abbr title="Variance inflation factor">VIF</abbr>`] : []),
    "Effect",
  ];
  const rows = (intercept ? [-1, ...shown] : shown).map(row);
  return html`<div class="estimates ${method.name}">${table("Coefficients", headings, rows)}</div>${more}`;
}

function merits({ r2, adj_r2, rmse, mae, n, lam, overall }: ModelReply): Readout[] {
  const fit: Readout = ["R²", digits(r2, 3)];
  const rows: Readout = ["Rows", whole(n)];
  // Compare has an RMSE too, on held-out rows.
  const error: Readout = ["Training RMSE", digits(rmse)];
  if (lam !== null) return [fit, ["λ", short(lam, 4)], error, rows];
  if (!overall) return [error, ["Mean absolute error", digits(mae)], rows];
  const { sigma, df_model, df_residual, f, p } = overall;
  return [
    fit,
    ["Adjusted R²", digits(adj_r2, 3)],
    ["Residual std. error", digits(sigma)],
    [`F on ${whole(df_model)} and ${whole(df_residual)} df`, digits(f)],
    ["p of F", pText(p)],
    rows,
  ];
}

function render({ design, analysis, viewState }: ModelContext): unknown {
  const body = result(
    analysis.fit,
    (reply) => html`<p class="lead" role="status">${finding(reply)} ${reply.cause}</p>
      ${readouts(merits(reply))} ${estimates(viewState, reply)}
      ${notes(readingNotes(reply, design))}`,
  );
  const warning = html`<p>${tooFewRows(design)} Ridge and the lasso still work: judge them by their held-out error.</p>`;
  return [isWide(design) ? warning : nothing, body];
}

export const coefficients: Section = { id: "coefficients", title: "Coefficients", render };
