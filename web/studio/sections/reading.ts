/** How a file was read, the controls that read it another way, and the questions that it raises. */
import { html, nothing, type TemplateResult } from "lit";
import { plural, whole } from "../../plot/format.ts";
import { button, menu, toggle } from "../../widgets/controls/controls.ts";
import { notes, problem, section, table } from "../controls/layout.ts";
import { folded, listed, searched } from "../controls/long-lists.ts";
import type { Importer, Question } from "../import/importer.ts";
import type { Lists } from "../state/lists.ts";
import type { FileTable, ReadOptions, Source, Work } from "../state/work.ts";

interface Props {
  importer: Pick<Importer, "draft" | "reread" | "discardDraft">;
  lists: Lists;
}

type Pairs = [value: string, text: string][];

const SEPARATORS: Pairs = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Spaces"],
];

const ENCODINGS: Pairs = [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["cp1252", "Western (Windows-1252)"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["mac_roman", "Western (Mac)"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese"],
  ["cp949", "Korean"],
];

const MOST_COLUMNS = 30;
const MOST_LINES = 200;

const withTypes = (options: ReadOptions, types: Pairs): ReadOptions => ({
  ...options,
  types: [...new Map([...options.types, ...types])],
});

function fileControls({ importer }: Props, { options, found }: Source): TemplateResult {
  // Types go by name, and each of these may change the names.
  const set = (change: Partial<ReadOptions>): void =>
    importer.reread({ ...options, ...change, types: [] });
  const choice = (label: string, key: "separator" | "encoding", pairs: Pairs): TemplateResult => {
    const seen = new Map(pairs).get(found[key] ?? "") ?? found[key];
    const automatic = !options[key] && seen ? `${seen} (detected)` : "Detect";
    const choose = (value: string): void => set({ [key]: value || undefined });
    return html`<label>${label} ${menu(label, [["", automatic], ...pairs], options[key] ?? "", choose)}</label>`;
  };
  const isText = !found.sheets.length;
  return html`<div class="row">
    ${isText ? [choice("Separator", "separator", SEPARATORS), choice("Encoding", "encoding", ENCODINGS)] : nothing}
    ${toggle("The first row holds names", options.header ?? found.header ?? true, (header) => set({ header }))}
  </div>`;
}

function sheetMenu({ importer }: Props, { found, options }: Source): unknown {
  if (found.sheets.length < 2) return nothing;
  const chosen = found.sheet ?? options.sheet ?? "";
  const sheets = [...(chosen ? [] : [""]), ...found.sheets].map((s): Pairs[0] => [s, s]);
  const choose = (sheet: string): void => importer.reread({ sheet, types: [] });
  return html`<div class="row"><label>Sheet ${menu("Sheet", sheets, chosen, choose)}</label></div>`;
}

function preview({ importer, lists }: Props, { options, found }: Source, list: string): unknown {
  if (!found.columns.length) return nothing;
  const [matching, search] = searched(lists, list, found.columns, MOST_COLUMNS);
  const [columns, more] = folded(lists, list, matching, MOST_COLUMNS);
  const rows = columns.map(({ name, reading, samples, detail, missing }) => {
    const choose = (type: string): void => importer.reread(withTypes(options, [[name, type]]));
    return html`<tr>
      <th scope="row">${name}</th>
      <td>${menu(`Type of ${name}`, found.readings ?? [], reading, choose)} <span class="muted">${detail}</span></td>
      <td>${missing ? whole(missing) : ""}</td>
      <td class="samples">${samples.filter(Boolean).map((sample) => html`<code>${sample}</code>`)}</td>
    </tr>`;
  });
  const headings = ["Column", "Read as", "Missing", "First cells"];
  return html`<div class="preview">${search}${table("How each column was read", headings, rows)}${more}</div>`;
}

function skippedLines({ skipped }: FileTable): unknown {
  return notes(
    skipped.map(({ reason, lines }) => {
      const numbers = listed(Array.from(lines.subarray(0, MOST_LINES), String), MOST_LINES);
      const which = lines.length > MOST_LINES ? `${plural(lines.length, "line")}, first` : "line";
      return `Left out (${reason}): ${which} ${numbers}.`;
    }),
  );
}

export function reading(props: Props, { table, source }: Work): TemplateResult {
  const { importer, lists } = props;
  const skipped = table.skipped.reduce((count, { lines }) => count + lines.length, 0);
  const [sentences, more] = folded(lists, "notes", table.notes, 5);
  const open = lists.isExpanded("reading");
  const onToggle = ({ target }: Event): void =>
    lists.setExpanded("reading", (target as HTMLDetailsElement).open);
  // The controls act on the draft while there is one.
  if (importer.draft) return html`${notes(sentences)} ${more}`;
  const details = (): unknown =>
    source
      ? [fileControls(props, source), preview(props, source, "columns")]
      : html`<p class="muted">This work came without its file. To read it another way, open the file itself.</p>`;
  return html`${source && sheetMenu(props, source)} ${notes(sentences)} ${more}
    <details .open=${open} @toggle=${onToggle}>
      <summary>How the file was read${skipped ? ` (${plural(skipped, "line")} left out)` : ""}</summary>
      ${open ? [details(), skippedLines(table)] : nothing}
    </details>`;
}

function ask(
  { importer, lists }: Props,
  { options }: Source,
  questions: Question[],
): TemplateResult {
  const [{ column, example, line, choices }] = questions;
  const alike = questions.filter(
    (other) =>
      `${other.choices.map(({ value }) => value)}` === `${choices.map(({ value }) => value)}`,
  );
  const together = !lists.isExpanded("one by one");
  const answer = ({ label, value }: Question["choices"][0]): TemplateResult => {
    const columns = together ? alike : alike.slice(0, 1);
    const types = columns.map((question): Pairs[0] => [question.column, value]);
    return button(label, () => importer.reread(withTypes(options, types)));
  };
  const setTogether = (on: boolean): void => lists.setExpanded("one by one", !on);
  const others = listed(alike.slice(1).map((question) => question.column));
  return html`<p class="lead" role="alert">
      In column <b>${column}</b>, what does <code>${example}</code> on line ${whole(line)} mean?
    </p>
    <div class="row answers">
      ${choices.map(answer)} ${others && toggle(`The same for ${others}`, together, setTogether)}
    </div>`;
}

/** A file that is not open yet. Until it is, the open work stays as it was. */
export function draftPanel(props: Props): unknown {
  const { importer } = props;
  const { draft } = importer;
  if (!draft) return nothing;
  const { source, questions } = draft;
  const body = html`${questions ? ask(props, source, questions) : problem({ message: draft.problem ?? "" })}
    ${sheetMenu(props, source)}
    <details>
      <summary>Read it another way</summary>
      ${fileControls(props, source)} ${preview(props, source, "file’s columns")}
    </details>`;
  const title = questions ? `A question about ${source.name}` : `${source.name} was not opened`;
  const discard = button(questions ? "Cancel" : "Close", () => importer.discardDraft());
  return section("draft", title, body, discard);
}
