/** The link that opens a figure's points in the studio. Browsers never send its fragment to a server. */
import { html, type TemplateResult } from "lit";
import { toPointsFragment } from "../../data/points-link.ts";
import { type Column, isNumeric, levelText, textColumn } from "../../data/table.ts";
import { assetUrl } from "../../runtime/download.ts";
import { isHeld } from "../point-editor/state.ts";
import { isSame } from "../state/store.ts";
import type { FitState } from "./state.ts";

/** A column of text may still hold the words of rows that have been removed. */
function asItStands(column: Column): Column {
  if (isNumeric(column)) return column;
  const cells = Array.from(column.values, (level) => levelText(column, level));
  return textColumn(column.name, cells);
}

export class StudioLink {
  /** `fragment` is null until it has been made, and undefined if there are too many points. */
  private latest?: { inputs: unknown[]; fragment?: string | null };

  constructor(private readonly refresh: () => void) {}

  /** `columns` are x and y, and then any weights and group. During a drag the link waits. */
  render(columns: Column[], state: FitState, isDragging: boolean): TemplateResult {
    const inputs = [...columns, state.weights, state.logX, state.logY, state.origin];
    if (!isDragging && !isSame(inputs, this.latest?.inputs)) this.make(inputs, columns, state);
    const { fragment } = this.latest ?? { fragment: null };
    if (fragment === undefined) {
      return html`<a href=${assetUrl("../studio.html")} target="_blank">Too many for a link: copy, and paste in the studio</a>`;
    }
    return fragment === null
      ? html`<a>Open in the studio</a>`
      : html`<a href=${assetUrl(`../studio.html${fragment}`)} target="_blank">Open in the studio</a>`;
  }

  private async make(inputs: unknown[], columns: Column[], state: FitState): Promise<void> {
    const latest: typeof this.latest = { inputs, fragment: null };
    this.latest = latest;
    const [x, y, ...others] = columns.map(asItStands);
    const [weights, group] = [state.weights, state.group].map((role) =>
      others.find(({ name }) => name === role),
    );
    const { logX, logY } = state;
    const origin = isHeld(state);
    latest.fragment = await toPointsFragment({
      version: 1,
      x,
      y,
      weights,
      group,
      logX,
      logY,
      origin,
    });
    this.refresh();
  }
}
