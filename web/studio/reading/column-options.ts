/** How each column was read: its type, and the codes that stand for a missing value. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { FoundColumn } from "../../data/replies/studio/read.ts";
import { whole } from "../../plot/format.ts";
import { inputOf, menu } from "../../widgets/controls/controls.ts";
import { folded, searched } from "../controls/long-lists.ts";
import type { ViewState } from "../state/view-state.ts";
import type { Source } from "../state/work.ts";
import type { Reader } from "./reader.ts";

const MOST_COLUMNS = 12;

/** A comma with no space after it may be a decimal mark. */
const codesIn = (text: string): string[] =>
  text.split(/;|,\s/).flatMap((code) => code.trim() || []);

export function columnOptions(reader: Reader, { found }: Source, viewState: ViewState): unknown {
  if (!found.columns?.length) return nothing;
  const [matching, search] = searched(viewState, "columns", found.columns, MOST_COLUMNS);
  const [shown, more] = folded(viewState, "columns", matching, MOST_COLUMNS);
  const pendingTypes = new Map(reader.pending.types);
  const row = (column: FoundColumn): unknown => {
    const { name, reading, samples, detail, missing, missing_codes = [] } = column;
    const setType = (type: string): void => reader.amend({ types: [[name, type]] });
    const setCodes = (event: Event): void =>
      reader.amend({ missing: [[name, codesIn(inputOf(event).value)]] });
    const about = [detail, missing && `${whole(missing)} missing`].filter(Boolean).join(", ");
    const sample = (text: string): TemplateResult => html`<code>${text}</code>`;
    return keyed(
      name,
      html`<li>
        <div><b>${name}</b> <span class="muted">${about}</span></div>
        ${menu(`Type of ${name}`, found.readings ?? [], pendingTypes.get(name) ?? reading, setType)}
        <input type="text" aria-label="Codes for missing in ${name}"
          autocapitalize="off" spellcheck="false" aria-describedby="codes-help"
          .value=${missing_codes.join("; ")} @change=${setCodes} />
        <span class="samples">${samples.filter(Boolean).map(sample)}</span>
      </li>`,
    );
  };
  return html`${search}
    <ul class="columns" aria-label="How each column was read">
      <li class="muted" aria-hidden="true"><span>Column</span><span>Read as</span><span>Missing</span></li>
      ${shown.map(row)}
    </ul>
    ${more}
    <p class="muted" id="codes-help">Under Missing, type any codes that stand for no value, such as <code>-999; n.d.</code></p>`;
}
