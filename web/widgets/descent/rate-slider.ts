/** The learning rate's slider, with the largest stable rate marked on its track. */

import { html, type TemplateResult } from "lit";
import type { DescentReply } from "../../data/replies/descent.ts";
import { short } from "../../plot/format.ts";
import { nearestStop, slider } from "../controls/controls.ts";

export function rateSlider(
  { rates, limit, quoted_limit }: DescentReply,
  rate: number,
  set: (rate: number) => void,
): TemplateResult {
  const last = rates.length - 1;
  const mark = (rates.findIndex((stop) => stop >= limit) - 0.5) / last;
  return html`<div class="rate ${rate < limit ? "" : "unstable"}">
    ${slider({
      label: "Learning rate",
      last,
      stop: nearestStop(rates, rate),
      set: (stop) => set(rates[stop]),
      text: short(rate),
      width: 8,
      hue: rate < limit ? "yours" : "residual",
    })}
    <p class="limit" part="limit" .style=${`--mark: ${mark}`}>
      <span>stable below ${short(quoted_limit, 4)}</span><span>diverges</span>
    </p>
  </div>`;
}
