/** What the fit widget says about its result. */

import { html, type TemplateResult } from "lit";
import { textsOf } from "../../data/notes.ts";
import type { FitReply } from "../../data/replies/fit.ts";
import { digits, percent, plural, short } from "../../plot/format.ts";
import type { Shown } from "../../runtime/requests.ts";

function contest({ rss, your_rss: yours }: FitReply): string {
  if (yours == null || rss == null) return "";
  const excess = yours / rss - 1;
  const verdict = !(excess >= 0.005)
    ? "as good as the best"
    : excess < 1
      ? `${percent(excess)} more than the best`
      : rss > yours * 1e-12
        ? `${short(yours / rss)} times the best`
        : "while the best leaves none";
  return `Your line leaves an RSS of ${short(yours, 4)}, ${verdict}. Drag its two handles; no line can go below ${short(rss, 4)}.`;
}

export function sentenceFor({ reply, sample }: Shown<FitReply>, dates: boolean): string {
  const { n, slope, r2, notes } = reply;
  if (slope == null || r2 == null) return textsOf(notes).join(" ");
  const step = dates ? "Each day" : `Each extra unit of ${sample.names[0]}`;
  const trend = `${step} ${slope < 0 ? "lowers" : "raises"} the predicted ${sample.response} by ${short(Math.abs(slope))}, and the line explains ${percent(Math.max(r2, 0))} of its variation.`;
  const exact = "A line passes exactly through any two points. A third makes it compromise.";
  return [contest(reply) || (n === 2 ? exact : trend), ...textsOf(notes)].join(" ");
}

export function spokenFit({ reply, sample }: Shown<FitReply>): string {
  const { n, equation, r2, notes } = reply;
  const line = equation ? `${sample.response} = ${equation}.` : "";
  const quality = r2 == null ? "" : `R squared is ${digits(r2, 3)}.`;
  return [`${plural(n, "point")}.`, line, quality, contest(reply), ...textsOf(notes)].join(" ");
}

const fraction = (above: unknown, below: unknown): TemplateResult =>
  html`<span class="fraction"><span>${above}</span><span class="unseen">divided by</span><span>${below}</span></span>`;

export function workingFor({
  working,
  centre,
  slope,
  intercept,
}: Partial<FitReply>): TemplateResult {
  const number = (value?: number | null): string => digits(value, 6);
  const factor = (value?: number | null): string =>
    (value ?? 0) < 0 ? `(${number(value)})` : number(value);
  return html`<p class="working computed">
      <span>slope = ${fraction("Cov(x, y)", "Var(x)")}</span>
      <span>= ${fraction(number(working?.covariance), number(working?.variance))}</span>
      <span>= <b>${number(slope)}</b></span>
    </p>
    <p class="working computed">
      <span>intercept = mean(y) − slope × mean(x)</span>
      <span>= ${number(centre?.y)} − ${factor(slope)} × ${factor(centre?.x)}</span>
      <span>= <b>${number(intercept)}</b></span>
    </p>
    <p class="muted">
      Cov(x, y) is the average of (x − mean)(y − mean), and Var(x) the average of (x − mean)². The
      line always passes through the point of means, which is ringed in the plot.
    </p>`;
}
