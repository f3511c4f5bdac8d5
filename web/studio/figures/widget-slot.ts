/** A widget's place in a section. Out of sight on a large table it leaves, and its room is kept. */
import { html, nothing, type TemplateResult } from "lit";
import type { Widget } from "../../widgets/base/widget.ts";
import { problem } from "../controls/layout.ts";
import type { ModelContext } from "../sections/section.ts";
import type { Outcome } from "../state/outcome.ts";
import { type Saved, STILL_COMPUTING } from "./save.ts";
import { sentenceOf } from "./sentence.ts";

interface Occupant {
  /** The section's. */
  id: string;
  widget: Widget;
  /** What must be current before the widget is given its table. */
  after: Outcome<unknown>;
  /** Gives the widget its table. */
  feed(): void;
}

export function widgetSlot(
  { analysis }: ModelContext,
  { id, widget, after, feed }: Occupant,
): TemplateResult {
  if (after.problem) return problem(after.problem);
  const wanted = analysis.wants(id) && (after.current || widget.isConnected);
  if (wanted && after.current) feed();
  const [wide, narrow] = widget.kind.heights;
  return html`<div class="figure result" aria-busy=${!after.current} .style=${`--wide: ${wide}px; --narrow: ${narrow}px`}>
    <div>${wanted ? widget : nothing}</div>
  </div>`;
}

/** The widget as a figure to save, with its own sentence. */
export function savedWidget(widget: Widget, title: string): Saved {
  if (widget.stale) throw new Error(STILL_COMPUTING);
  return { figure: widget, title, notes: sentenceOf(widget) };
}
