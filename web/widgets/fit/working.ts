/** "Show the working": the slope and the intercept, with the reader's numbers put in. */
import { html, type TemplateResult } from "lit";
import type { FitReply } from "../../data/replies/fit.ts";
import { digits } from "../../plot/format.ts";
import { isHeld } from "../point-editor/state.ts";
import type { FitState } from "./state.ts";

const number = (value?: number | null): string => digits(value, 6);

const factor = (value?: number | null): string =>
  (value ?? 0) < 0 ? `(${number(value)})` : number(value);

const fraction = (above: unknown, below: unknown): TemplateResult =>
  html`<span class="fraction"><span>${above}</span><span class="unseen">divided by</span><span>${below}</span></span>`;

export function workingFor(reply: Partial<FitReply>, state: FitState): TemplateResult {
  if (state.guess)
    return html`<p class="muted">The working comes with the best line: reveal it first.</p>`;
  const { working, centre, slope, intercept } = reply;
  const slopeAs = (
    above: string,
    below: string,
  ): TemplateResult => html`<p class="working computed">
      <span>slope = ${fraction(above, below)}</span>
      <span>= ${fraction(number(working?.covariance), number(working?.variance))}</span>
      <span>= <b>${number(slope)}</b></span>
    </p>`;
  const provisos = [
    state.weights && `Every mean is weighted by ${state.weights}.`,
    state.logX && `Here x stands for ${reply.variable}.`,
    state.logY && `Here y stands for ${reply.left}.`,
  ]
    .filter(Boolean)
    .join(" ");
  if (isHeld(state)) {
    return html`${slopeAs("mean(xy)", "mean(x²)")}
      <p class="muted">The line is held to the origin, so its intercept is 0. ${provisos}</p>`;
  }
  return html`${slopeAs("Cov(x, y)", "Var(x)")}
    <p class="working computed">
      <span>intercept = mean(y) − slope × mean(x)</span>
      <span>= ${number(centre?.y)} − ${factor(slope)} × ${factor(centre?.x)}</span>
      <span>= <b>${number(intercept)}</b></span>
    </p>
    <p class="muted">
      Cov(x, y) is the average of (x − mean)(y − mean), and Var(x) the average of (x − mean)². The
      line always passes through the point of means, which is ringed in the plot. ${provisos}
    </p>`;
}
