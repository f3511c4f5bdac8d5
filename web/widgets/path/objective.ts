/** The panel of what each method minimizes, and the calls that give the same fit elsewhere. */
import { html, type TemplateResult } from "lit";
import type { Call } from "../../data/replies/path.ts";
import { short } from "../../plot/format.ts";
import type { Method } from "./methods.ts";
import type { Scene } from "./scene.ts";
import { lambdaText } from "./words.ts";

function callAt({ text, per_lambda, at_zero, at_infinity }: Call, lambda: number): string {
  if (!Number.isFinite(lambda)) return at_infinity;
  return lambda ? text.replace("λ", `${Number((per_lambda * lambda).toPrecision(10))}`) : at_zero;
}

function objective(scene: Scene, method: Method, lambda: number): TemplateResult {
  const { mix } = scene.reply;
  const { calls } = scene.reply[method];
  const mixed = method === "lasso" && mix < 1;
  const penalty = mixed
    ? `(${short(mix)} ‖w‖₁ + ${short(1 - mix)} ‖w‖²)`
    : { ridge: "‖w‖²", lasso: "‖w‖₁" }[method];
  return html`<dl class="objective computed">
    <dt><b class=${method}>${scene.title(method)}</b> minimizes</dt>
    <dd>RSS + ${lambdaText(lambda, 6)} ${penalty}</dd>
    <dt>scikit-learn</dt>
    <dd><code>${callAt(calls.sklearn, lambda)}</code></dd>
    <dt>R</dt>
    <dd><code>${callAt(calls.glmnet, lambda)}</code></dd>
  </dl>`;
}

export function objectives(scene: Scene, stop: number): TemplateResult {
  const { standardize, unique } = scene.reply;
  return html`${scene.methods.map((method) => objective(scene, method, scene.fits(method).lambdas[stop]))}
    <p class="muted">
      w holds the coefficients of ${standardize ? "columns scaled to unit deviation" : "the columns as they are"}.
      The intercept is not penalized.
      ${scene.reply.weighted ? "RSS is weighted, with the weights scaled to mean 1." : ""}
      ${unique[stop] ? "" : "Several answers are equally good here, so a call may give these fitted values with other coefficients."}
    </p>`;
}
