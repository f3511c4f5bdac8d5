/** The model's controls, which stay beside the results. On a phone they are a sheet at the foot. */
import { html, nothing, type TemplateResult } from "lit";
import { menu, toggle } from "../../widgets/controls/controls.ts";
import type { WorkContext } from "../sections/section.ts";
import { explaining, remodelled } from "../state/choices.ts";
import { formulaText } from "../state/formula.ts";
import type { FormulaEntry } from "../state/formula-entry.ts";
import { PLAIN } from "../state/model.ts";
import { responseOf } from "../state/work.ts";
import { formulaBox } from "./formula-box.ts";
import { methodChoice } from "./method.ts";
import { formsFor, predictors } from "./predictors.ts";
import { weightsChoice } from "./weights.ts";

function responseChoice({ work, change }: WorkContext): TemplateResult {
  const { choices, table } = work;
  const { response } = choices.model;
  const [chosen] = response.columns;
  const columns = table.columns.flatMap(({ name, kind }, at): [string, string][] =>
    kind !== "text" || at === chosen ? [[String(at), name]] : [],
  );
  const setForm = (form: string): void =>
    change(remodelled(choices, { response: { form, columns: [chosen] } }));
  return html`<div class="field response ${response.form === PLAIN ? "" : "changed"}">
    <h3>Explain</h3>
    ${menu("Response", columns, String(chosen), (at) => change(explaining(choices, Number(at))))}
    ${menu("Scale of the response", formsFor(responseOf(work), response), response.form, setForm)}
  </div>`;
}

function naming({ work: { choices, table }, change }: WorkContext): unknown {
  const columns = table.columns.flatMap(({ name, kind }, at): [string, string][] =>
    kind === "text" || choices.settings[at].reason || at === choices.label
      ? [[String(at), name]]
      : [],
  );
  if (!columns.length) return nothing;
  const choose = (at: string): void => change({ label: at ? Number(at) : null });
  return html`<div class="field">
    <span>Name points by</span>
    ${menu("Name points by", [["", "row number"], ...columns], String(choices.label ?? ""), choose)}
  </div>`;
}

export function panel(context: WorkContext, entry: FormulaEntry): TemplateResult {
  const { work, change, analysis, viewState } = context;
  const { choices, table } = work;
  const formula = formulaText(choices.model, table.columns);
  const isUp = viewState.isExpanded("sheet");
  const raiseOrLower = (): void => {
    viewState.setExpanded("sheet", !isUp);
    // The half of the screen that the sheet leaves should show the plot, and not what is above it.
    const section = document.querySelector(".results > section");
    const first = section?.querySelector("figure") ?? section;
    if (!isUp && first && first.getBoundingClientRect().top > 0) first.scrollIntoView();
  };
  const lowerAtEscape = ({ key }: KeyboardEvent): void => {
    if (key !== "Escape" || !isUp) return;
    viewState.setExpanded("sheet", false);
    document.getElementById("sheet-handle")?.focus();
  };
  const setIntercept = (intercept: boolean): void => change(remodelled(choices, { intercept }));
  return html`<section id="model" class=${isUp ? "up" : ""} tabindex="-1" aria-labelledby="model-title" @keydown=${lowerAtEscape}>
    <h2 id="model-title" class="unseen">Model</h2>
    <button
      id="sheet-handle"
      type="button"
      aria-expanded=${isUp}
      aria-controls="controls"
      @click=${raiseOrLower}
    >
      <b>Model</b> <code>${formula}</code> <span>${isUp ? "Done" : "Change"}</span>
    </button>
    <div id="controls">
      ${formulaBox(entry, "formula", formula)} ${responseChoice(context)} ${predictors(context)}
      <div class="group">
        <h3>Fit by</h3>
        ${analysis.model && methodChoice(context, analysis.model.method)}
      </div>
      <div class="group">
        ${toggle("Intercept", choices.model.intercept, setIntercept)} ${weightsChoice(context, entry)} ${naming(context)}
      </div>
    </div>
  </section>`;
}
