/** The box, or the menu, for one predictor's value in a prediction. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Predictor } from "../../data/replies/studio/design.ts";
import type { Column } from "../../data/table.ts";
import { DAY_MS } from "../../plot/days.ts";
import { inputOf, menu } from "../../widgets/controls/controls.ts";
import { readNumber } from "../../widgets/controls/typed-number.ts";
import type { Change } from "../state/editor.ts";
import { type Setting, valueText, type Work } from "../state/work.ts";

interface Field {
  term: Predictor;
  column: Column;
  typed: number | null;
  /** The text that gave `typed`, if it was typed on this visit. */
  draft?: string;
  set(typed: number | null, draft?: string): void;
}

/** Text stays as it was typed, half-finished or not, for as long as the setting that it made. */
const drafts = new WeakMap<Setting, string | undefined>();

function category({ term, typed, set }: Field): TemplateResult {
  const { name, levels, level_names, typical } = term;
  const options = levels.map((level, i): [string, string] => [String(level), level_names[i]]);
  const chosen = typed !== null && levels.includes(typed) ? typed : typical;
  return menu(`Value of ${name}`, options, String(chosen), (level) => set(Number(level)));
}

/** A text box, since a browser's number box drops the comma from 3,1 without a word. */
function number({ term, typed, draft, set }: Field): TemplateResult {
  const text = draft ?? String(typed ?? "");
  const { doubt } = readNumber(text);
  const onInput = (event: Event): void => {
    const { value } = inputOf(event);
    set(readNumber(value).value, value);
  };
  return html`<input
      type="text"
      autocomplete="off"
      aria-label="Value of ${term.name}"
      aria-invalid=${!!doubt}
      aria-describedby=${doubt ? `doubt-${term.column}` : nothing}
      placeholder=${+term.typical.toPrecision(6)}
      .value=${live(text)}
      @input=${onInput}
    />
    ${doubt && html`<small id="doubt-${term.column}">${doubt}. For now the median is used.</small>`}`;
}

function dateOrTime({ term, column, typed, draft, set }: Field): TemplateResult {
  const isDate = term.kind === "date";
  const isDay = isDate && Number.isInteger(term.typical);
  const dateType = isDay ? "date" : "datetime-local";
  const written = valueText(column, typed ?? term.typical);
  const stamp = isDate ? `${written.replace(" ", "T")}T00:00`.slice(0, isDay ? 10 : 16) : written;
  const onInput = (event: Event): void => {
    const { value, valueAsNumber } = inputOf(event);
    const unit = isDate ? DAY_MS : DAY_MS / 24;
    set(Number.isFinite(valueAsNumber) ? valueAsNumber / unit : null, value);
  };
  const text = draft ?? stamp;
  return html`<input
      type=${isDate ? dateType : "time"}
      step="any"
      aria-label="Value of ${term.name}"
      .value=${live(text)}
      @input=${onInput}
    />
    ${text ? nothing : html`<small>Not complete. For now the median is used.</small>`}`;
}

export function valueField(
  { table, choices }: Work,
  change: Change,
  term: Predictor,
): TemplateResult {
  const at = term.column;
  const setting = choices.settings[at];
  const set = (typed: number | null, draft?: string): void => {
    const changed = { ...setting, typed };
    drafts.set(changed, draft);
    change({ settings: choices.settings.with(at, changed) }, `type ${at}`);
  };
  const field = {
    term,
    column: table.columns[at],
    typed: setting.typed,
    draft: drafts.get(setting),
    set,
  };
  let control = dateOrTime;
  if (term.levels.length) control = category;
  else if (term.kind === "number") control = number;
  return html`<label><span>${term.name}</span>${control(field)}</label>`;
}
