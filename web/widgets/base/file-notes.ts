/** What a figure says about its file. It cannot be hidden, for it changes what the figure means. */
import { html, nothing } from "lit";
import { isAmong } from "../../data/indicators.ts";
import type { Sample } from "../../data/sample.ts";
import { isNumeric, type Table } from "../../data/table.ts";

const MOST_NAMES = 4;

export interface FileNotes {
  /** Said beside the figure. */
  changes: string[];
  /** Everything in full, for the panel. */
  all: string[];
}

function listed(names: string[]): string {
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The columns that the widget would have taken by itself, were they variables that it can fit. */
function passedOver(table: Table, sample: Sample, takesAll: boolean): string[] {
  const used = new Set([...sample.names, sample.response]);
  const asides = (table.asides ?? []).filter(([name]) => !used.has(name));
  const texts = takesAll
    ? table.columns.filter((column) => !isNumeric(column) && !isAmong(column, sample.names))
    : [];
  const names = [
    ...texts.map(({ name }) => `${name} (text)`),
    ...asides.map(([name, role]) => `${name} (${role})`),
  ];
  return names.length ? [`Not in the model: ${listed(names)}.`] : [];
}

/** `choice` is the widget's `x`, and the most predictors that it can show. */
export function fileNotes(
  table: Table | undefined,
  sample: Sample | undefined,
  { x, most }: { x?: unknown; most?: number },
): FileNotes {
  // Only a table that came through the reader lists its changes.
  if (!table?.changes) return { changes: [], all: table?.notes ?? [] };
  const unused = sample && !x ? passedOver(table, sample, most !== 1) : [];
  return { changes: [...table.changes, ...unused], all: [...(table.notes ?? []), ...unused] };
}

export const besideFigure = ({ changes }: FileNotes): unknown =>
  changes.length ? html`<p class="changes" part="changes">${changes.join(" ")}</p>` : nothing;
