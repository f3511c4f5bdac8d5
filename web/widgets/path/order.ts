/** The features in their order of entry, which is also the key to the curves. */
import { html, nothing } from "lit";
import { whole } from "../../plot/format.ts";
import { nameCell } from "../controls/names.ts";
import { PENS, penOf } from "./pens.ts";
import type { Highlight } from "./picture.ts";
import type { Scene } from "./scene.ts";

export function orderOfEntry(scene: Scene, stop: number, highlight: Highlight): unknown {
  const { order, lasso } = scene.reply;
  if (!order.length) return nothing;
  const item = (feature: number): unknown => {
    const { hue, width, dash } = penOf(scene, feature);
    const isOut = lasso.coef[feature][stop] === 0;
    return html`<li
      class=${isOut ? "out" : ""}
      title=${isOut ? "Exactly 0 at this λ" : nothing}
      @mouseenter=${() => highlight.set(feature)}
      @mouseleave=${() => highlight.set(undefined)}
    ><svg aria-hidden="true" .style=${`color: var(--${hue})`}><path d="M0 4h22" stroke-width=${width} stroke-dasharray=${dash ?? nothing}></path></svg>${nameCell(scene.names[feature], scene.openings[feature])}</li>`;
  };
  const more = order.length - PENS.length;
  return html`<div class="order computed" part="order">
    <span id="order" class="muted">In order of entry:</span>
    <ol aria-labelledby="order">${order.slice(0, PENS.length).map(item)}</ol>
    ${more > 0 ? html`<span class="muted">and ${whole(more)} more</span>` : nothing}
  </div>`;
}
