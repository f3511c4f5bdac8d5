/** A file that is not open yet, for a question or a problem. The open work stays as it was. */
import { html, nothing, type TemplateResult } from "lit";
import type { Answer, Asked } from "../../data/replies/studio/read.ts";
import { button, toggle } from "../../widgets/controls/controls.ts";
import { problem, section } from "../controls/layout.ts";
import { listed } from "../controls/long-lists.ts";
import type { ViewState } from "../state/view-state.ts";
import { encodingChoice } from "./encodings.ts";
import { fileOptions, places } from "./file-options.ts";
import { panel } from "./panel.ts";
import { isWorkbook, type Reader, type Reading } from "./reader.ts";

export interface Draft extends Reading {
  question?: Asked;
  problem?: string;
  /** It is the open work's own file, being read another way. */
  again: boolean;
}

interface Props {
  importer: Reader & { draft?: Draft; discardDraft(): void };
  viewState: ViewState;
}

function ask({ importer, viewState }: Props, { text, alike, answers }: Asked): TemplateResult {
  const together = !viewState.isExpanded("questions");
  const answer = ({ label, options, options_for_all }: Answer): TemplateResult =>
    button(label, () => importer.reread(together ? options_for_all : options));
  const forAll = toggle(`The same for ${listed(alike)}`, together, (on) =>
    viewState.setExpanded("questions", !on),
  );
  return html`<p class="lead" role="alert">${text}</p>
    <div class="answers">${answers.map(answer)}</div>
    ${alike.length ? html`<div class="row">${forAll}</div>` : nothing}`;
}

/** With no lines to show, naming the encoding is all that might still help. */
function rescue({ importer, viewState }: Props, draft: Draft): unknown {
  const { source, question } = draft;
  if (source.found.line_count) return panel(importer, draft, viewState, question?.line);
  if (isWorkbook(source) || !source.file.size) return nothing;
  return html`<details><summary>Read it another way</summary>${fileOptions(importer, source)}</details>`;
}

export function draftPanel(props: Props): unknown {
  const { importer } = props;
  const { draft } = importer;
  if (!draft) return nothing;
  const { source, question, again } = draft;
  const body = html`${question ? ask(props, question) : problem({ message: draft.problem ?? "" })}
    ${places(importer, source)}
    ${source.options.encoding ? nothing : encodingChoice(importer, source)} ${rescue(props, draft)}`;
  const refused = again
    ? `${source.name} cannot be read this way`
    : `${source.name} was not opened`;
  const title = question ? `A question about ${source.name}` : refused;
  const discard = button(question || again ? "Cancel" : "Close", () => importer.discardDraft());
  return section("draft", title, body, discard);
}
