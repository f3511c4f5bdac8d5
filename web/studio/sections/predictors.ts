/** Choosing the response and the predictors, and which rows that leaves. */

import { html, nothing, type TemplateResult } from "lit";
import { textsOf } from "../../data/notes.ts";
import type { DesignReply, TermSummary } from "../../data/replies/studio/design.ts";
import type { Column } from "../../data/table.ts";
import { plural, whole } from "../../plot/format.ts";
import { button, menu, toggle } from "../../widgets/controls/controls.ts";
import { notes, problem, result, section } from "../controls/layout.ts";
import { folded, listed, searched } from "../controls/long-lists.ts";
import type { Analysis } from "../state/analysis.ts";
import { excluding, keepingRule, withSettings } from "../state/choices.ts";
import { EXCLUDED, MISSING, USED } from "../state/description.ts";
import type { Change } from "../state/editor.ts";
import type { Lists } from "../state/lists.ts";
import type { Setting, Work } from "../state/work.ts";
import type { RowFilter } from "./rows.ts";

interface Props {
  work: Work;
  change: Change;
  analysis: Pick<Analysis, "rows" | "design">;
  lists: Lists;
  showRows(filter: RowFilter): void;
}

type Placed = Column & { at: number };

const MOST_PREDICTORS = 36;

const FORMS: [value: string, text: string][] = [
  ["plain 1", "as it is"],
  ["log 1", "logarithm"],
  ["plain 2", "and x²"],
  ["plain 3", "up to x³"],
  ["plain 4", "up to x⁴"],
  ["plain 5", "up to x⁵"],
  ["categories 1", "categories"],
];

function predictor(
  { work: { choices }, change }: Props,
  column: Placed,
  term?: TermSummary,
): TemplateResult {
  const { name, kind, at } = column;
  const { use, form, degree, reason } = choices.settings[at];
  const set = (setting: Partial<Setting>): void => change(withSettings(choices, [at], setting));
  const setForm = (value: string): void => {
    const [form, degree] = value.split(" ");
    set({ form: form as Setting["form"], degree: Number(degree) });
  };
  const forms = FORMS.filter(([value]) => kind === "number" || !value.startsWith("log"));
  const levels = term?.levels
    .map((level, i): [number, string] => [level, term.level_names[i]])
    .sort(([a], [b]) => a - b)
    .map(([level, text]): [string, string] => [String(level), `against ${text}`]);
  const setBaseline = (level: string): void => set({ baseline: Number(level) });
  const controls = html`${kind === "text" ? nothing : menu(`Form of ${name}`, forms, `${form} ${degree}`, setForm)}
    ${levels?.length ? menu(`Baseline of ${name}`, levels, String(term?.levels[0]), setBaseline) : nothing}`;
  return html`<li class=${form !== "plain" || degree > 1 ? "changed" : ""} title=${name}>
    ${toggle(name, use, (use) => set({ use }))}
    ${use ? controls : html`<span class="muted">${at === choices.label ? "names the points" : reason}</span>`}
  </li>`;
}

function rowCount({ showRows }: Props, { counts, gaps }: DesignReply): TemplateResult {
  const where = listed(gaps.map(([name, n]) => (gaps.length > 1 ? `${name} (${whole(n)})` : name)));
  const parts = [
    counts[MISSING] && `${plural(counts[MISSING], "row")} with a gap in ${where}`,
    counts[EXCLUDED] && `${plural(counts[EXCLUDED], "row")} that you excluded`,
  ].filter(Boolean);
  if (!parts.length)
    return html`<p class="count">The model uses all ${plural(counts[USED], "row")}.</p>`;
  return html`<p class="count">
    The model uses ${plural(counts[USED], "row")}, and leaves out ${parts.join(", and ")}.
    ${button("List them", () => showRows("out"))}
  </p>`;
}

function outcome(props: Props): TemplateResult {
  const { work, change, analysis } = props;
  const { rows } = analysis;
  return result(rows, (reply) => {
    const { problem: message, culprits, design } = reply;
    if (!message) return [rowCount(props, reply), notes(textsOf(design?.notes ?? []))];
    const retry = culprits && (() => rows.current && change(excluding(work.choices, culprits)));
    const label = culprits?.length === 1 ? "Exclude that row" : "Exclude those rows";
    const isEmpty = !reply.counts[USED];
    return [isEmpty ? rowCount(props, reply) : nothing, problem({ message, retry }, label)];
  });
}

export function predictors(props: Props): TemplateResult {
  const { work, change, analysis, lists } = props;
  const { choices, table } = work;
  const columns = table.columns.map((column, at) => ({ ...column, at }));
  const options = (some: Placed[]): [string, string][] => some.map((c) => [String(c.at), c.name]);
  const responses = options(columns.filter(({ kind }) => kind !== "text"));
  const labels = options(
    columns.filter(
      (c) => c.kind === "text" || choices.settings[c.at].reason || c.at === choices.label,
    ),
  );
  const others = columns.filter(({ at }) => at !== choices.response);
  const [found, search] = searched(lists, "predictors", others, MOST_PREDICTORS);
  const [shown, more] = folded(lists, "predictors", found, MOST_PREDICTORS);
  const terms = new Map(analysis.design?.terms.map((term) => [term.column, term]));
  const useAll = (use: boolean): void => {
    const fitting = found.filter(({ at }) => !use || !choices.settings[at].reason);
    change(
      withSettings(
        choices,
        fitting.map(({ at }) => at),
        { use },
      ),
    );
  };
  const setResponse = (at: string): void =>
    change(keepingRule(choices, { response: Number(at), logResponse: false, plotted: null }));
  const setScale = (logResponse: boolean): void => change(keepingRule(choices, { logResponse }));
  const setLabel = (at: string): void => change({ label: at ? Number(at) : null });
  const count = others.filter(({ at }) => choices.settings[at].use).length;
  const naming = html`<label class="end muted">Name points by
    ${menu("Name points by", [["", "row number"], ...labels], String(choices.label ?? ""), setLabel)}</label>`;

  const body = html`<div class="row">
      <label class="response">Explain ${menu("Response", responses, String(choices.response), setResponse)}</label>
      ${toggle("on a log scale", choices.logResponse, setScale)}
      ${labels.length ? naming : nothing}
    </div>
    <div class="row picks">
      <span>from ${whole(count)} of ${plural(others.length, "column")}</span>
      ${button("All", () => useAll(true))} ${button("None", () => useAll(false))} ${search}
    </div>
    <ul class="predictors" aria-label="Predictors">
      ${shown.map((column) => predictor(props, column, terms.get(column.at)))}
    </ul>
    ${more} ${outcome(props)}`;
  return section("model", "Model", body);
}
