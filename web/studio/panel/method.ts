/** The choice of method, with that method's own settings. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { percent, short } from "../../plot/format.ts";
import { menu, slider, toggle } from "../../widgets/controls/controls.ts";
import type { WorkContext } from "../sections/section.ts";
import { withMethod } from "../state/choices.ts";
import { isPenalized, METHODS, type Method, type MethodName, TITLES } from "../state/model.ts";

type Set = (change: Partial<Method>, gesture?: string) => void;

/** The sliders go from 5% to 95% in steps of this. */
const STEPS = 20;

function shareSlider(label: string, share: number, set: (share: number) => void): TemplateResult {
  return slider({
    label,
    last: STEPS - 2,
    stop: Math.round(share * STEPS) - 1,
    set: (stop) => set((stop + 1) / STEPS),
    text: percent(share),
  });
}

function choiceOfLambda({ penalty }: Method, set: Set): TemplateResult {
  const rules: [string, string][] = [
    ["min", "λ with the least held-out error"],
    ["1se", "Largest λ within one standard error"],
  ];
  if (typeof penalty === "number") {
    rules.push([String(penalty), `λ = ${short(penalty, 4)}, set on the paths`]);
  }
  const choose = (rule: string): unknown =>
    (rule === "min" || rule === "1se") && set({ penalty: rule });
  return menu("Choice of λ", rules, String(penalty), choose);
}

function settings(method: Method, set: Set): unknown {
  const { name, errors, mix, quantile } = method;
  switch (name) {
    case "ols":
      return toggle("Robust standard errors", errors === "hc3", (on) =>
        set({ errors: on ? "hc3" : "classical" }),
      );
    case "huber":
      return html`<p class="hint">Rows far from the fit count for less.</p>`;
    case "quantile":
      return shareSlider("Share below", quantile, (quantile) => set({ quantile }, "quantile"));
    case "elastic_net":
      return shareSlider("Lasso’s share", mix, (mix) => set({ mix }, "mix"));
    default:
      return nothing;
  }
}

export function methodChoice(
  { work, change }: Pick<WorkContext, "work" | "change">,
  method: Method,
): TemplateResult {
  const set: Set = (setting, gesture) =>
    change(withMethod(work.choices, { name: method.name, ...setting }), gesture);
  const option = (name: MethodName): TemplateResult =>
    html`<label>
      <input type="radio" name="method" .checked=${live(name === method.name)} @change=${() => set({ name })} />${TITLES[name]}
    </label>`;
  return html`<div class="methods" role="radiogroup" aria-label="Method">${METHODS.map(option)}</div>
    ${isPenalized(method.name) ? choiceOfLambda(method, set) : nothing} ${settings(method, set)}`;
}
