/** What is said about the open work's file: under its title, and beside its result. */
import { html, nothing } from "lit";
import { plural } from "../../plot/format.ts";
import { button } from "../../widgets/controls/controls.ts";
import { notes } from "../controls/layout.ts";
import { folded } from "../controls/long-lists.ts";
import type { ViewState } from "../state/view-state.ts";
import { type FileTable, isTyped, type Work } from "../state/work.ts";
import type { Reveal } from "../viewport.ts";
import { encodingChoice } from "./encodings.ts";
import { places } from "./file-options.ts";
import { panel } from "./panel.ts";
import type { Reader } from "./reader.ts";

const MOST_NOTES = 5;

interface Props {
  work: Work;
  importer: Reader & { draft?: unknown };
  viewState: ViewState;
}

/** Work that came without its file has only the numbers of the lines. */
function withoutFile({ skipped }: FileTable): unknown {
  const sentences = skipped.map(({ reason, lines }) => {
    const more = lines.length > 20 ? `, … (${plural(lines.length, "line")})` : "";
    return `Left out (${reason}): line ${lines.subarray(0, 20).join(", ")}${more}.`;
  });
  return html`${notes(sentences)}
    <p class="muted">This work came without its file. To read it another way, open the file itself.</p>`;
}

export function reading({ work: { table, source }, importer, viewState }: Props): unknown {
  const [sentences, more] = folded(viewState, "notes", table.notes, MOST_NOTES);
  // The controls act on the draft while there is one.
  if (importer.draft || (!source && isTyped(table))) return [notes(sentences), more];
  const skipped = table.skipped.reduce((count, { lines }) => count + lines.length, 0);
  const isClean = table.skipped.every(({ reason }) => reason === "blank");
  const open = viewState.isExpanded("reading");
  const onToggle = ({ target }: Event): void =>
    viewState.setExpanded("reading", (target as HTMLDetailsElement).open);
  const details = (): unknown =>
    source ? panel(importer, { source, skipped: table.skipped }, viewState) : withoutFile(table);
  return html`${source && places(importer, source)} ${notes(sentences)} ${more}
    ${source?.found.encoding_is_guess ? encodingChoice(importer, source) : nothing}
    <details id="reading" tabindex="-1" .open=${open} @toggle=${onToggle}>
      <summary>How the file was read${isClean ? "" : ` (${plural(skipped, "line")} left out)`}</summary>
      ${open ? details() : nothing}
    </details>`;
}

/** Whatever the reading did to the rows or the values, which the result depends on. */
export function changes({ table }: Work, viewState: ViewState, reveal: Reveal): unknown {
  if (!table.changes?.length) return nothing;
  const [sentences, more] = folded(viewState, "changes", table.changes, MOST_NOTES);
  const review = (): void => {
    viewState.setExpanded("reading", true);
    reveal("reading");
  };
  return html`<div class="changes" role="note" aria-label="Changes made in reading the file">
    ${notes(sentences)} ${more} <p class="more">${button("Review the reading", review)}</p>
  </div>`;
}
