/** How much each row counts: a column, a power of one, or any arithmetic. */
import { html, nothing, type TemplateResult } from "lit";
import { menu } from "../../widgets/controls/controls.ts";
import type { WorkContext } from "../sections/section.ts";
import { remodelled } from "../state/choices.ts";
import { variableText } from "../state/formula.ts";
import type { FormulaEntry } from "../state/formula-entry.ts";
import { PLAIN, variableOf } from "../state/model.ts";
import type { Work } from "../state/work.ts";
import { formulaBox } from "./formula-box.ts";

const [EQUAL, TYPED] = ["equal", "typed"];
const RULES: [string, string][] = [
  [EQUAL, "equal"],
  [PLAIN, "x"],
  ["1/$1", "1 / x"],
  ["1/$1^2", "1 / x²"],
  [TYPED, "formula"],
];

/** A column that was set aside as an uncertainty, or else the first predictor. */
function likeliest({ choices: { model, settings } }: Work, numbers: number[]): number {
  const uncertainty = numbers.find((at) => settings[at].reason.includes("uncertainty"));
  const inUse = model.terms.flat().flatMap(({ columns }) => columns);
  return uncertainty ?? inUse.find((at) => numbers.includes(at)) ?? numbers[0];
}

export function weightsChoice(
  { work, change }: Pick<WorkContext, "work" | "change">,
  entry: FormulaEntry,
): unknown {
  const { choices, table } = work;
  const { weights } = choices.model;
  const numbers = table.columns.flatMap(({ kind }, at) => (kind === "number" ? [at] : []));
  if (!numbers.length) return nothing;
  const form = weights?.form ?? EQUAL;
  const rule = entry.draft("weights") || !RULES.some(([each]) => each === form) ? TYPED : form;
  const column = weights?.columns[0] ?? likeliest(work, numbers);
  const text = weights ? variableText(weights, table.columns) : "";
  const set = (form: string, at: number): void => {
    entry.setDraft("weights", form === TYPED ? { text } : undefined);
    if (form === TYPED) return;
    change(remodelled(choices, { weights: form === EQUAL ? null : variableOf(at, form) }));
  };
  const columnMenu = (): TemplateResult => {
    const names = numbers.map((at): [string, string] => [String(at), table.columns[at].name]);
    const choose = (at: string): void => set(rule, Number(at));
    return html`<div class="field">
      <span>where x is</span> ${menu("Column of the weights", names, String(column), choose)}
    </div>`;
  };
  return html`<div class="field">
      <span>Weights</span>
      ${menu("Weights", RULES, rule, (form) => set(form, column))}
    </div>
    ${rule === EQUAL || rule === TYPED ? nothing : columnMenu()}
    ${rule === TYPED ? formulaBox(entry, "weights", text) : nothing}`;
}
