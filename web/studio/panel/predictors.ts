/** The model's terms, by clicks: a tick and a form for each column, and interactions. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Predictor } from "../../data/replies/studio/design.ts";
import type { Column } from "../../data/table.ts";
import { whole } from "../../plot/format.ts";
import { button, menu, toggle } from "../../widgets/controls/controls.ts";
import { folded, searched } from "../controls/long-lists.ts";
import type { WorkContext } from "../sections/section.ts";
import { remodelled, ticking, unticking, withBaseline } from "../state/choices.ts";
import { termLabel } from "../state/formula.ts";
import { CATEGORIES, LOG, PLAIN, powers, ROOT, type Term, type Variable } from "../state/model.ts";
import { isSameTerm, ownTerms, reformed, withTerms } from "../state/terms.ts";

type Props = Pick<WorkContext, "work" | "change" | "analysis" | "viewState">;
type Placed = Column & { at: number };
type Choice = [value: string, text: string];

const MOST_LISTED = 36;

const SCALES: Choice[] = [
  [LOG, "logarithm"],
  [ROOT, "square root"],
];
const SHAPES: Choice[] = [
  [powers(2), "and x²"],
  [powers(3), "up to x³"],
  [powers(4), "up to x⁴"],
  [powers(5), "up to x⁵"],
  [CATEGORIES, "categories"],
];

/** The forms that suit a column, and the one that it has if that was typed. */
export function formsFor({ kind }: Column, { form }: Variable, others: Choice[] = []): Choice[] {
  const forms: Choice[] = [[PLAIN, "as it is"], ...(kind === "number" ? SCALES : []), ...others];
  const isListed = forms.some(([value]) => value === form);
  return isListed
    ? forms
    : [...forms, [form, form.replace(/\$\d+/g, (k) => "xzuvw"[+k[1] - 1] ?? "…")]];
}

function baselineMenu({ work, change }: Props, { name, at }: Placed, known?: Predictor): unknown {
  if (!known?.has_baseline) return nothing;
  const levels = known.levels
    .map((level, i): [number, string] => [level, known.level_names[i]])
    .sort(([a], [b]) => a - b)
    .map(([level, text]): Choice => [String(level), `against ${text}`]);
  const choose = (level: string): void => change(withBaseline(work.choices, at, Number(level)));
  return menu(`Baseline of ${name}`, levels, String(known.levels[0]), choose);
}

function columnItem(props: Props, column: Placed, own?: Variable, known?: Predictor): unknown {
  const { work, change } = props;
  const { choices } = work;
  const { name, kind, at } = column;
  const tick = toggle(name, !!own, (on) => change((on ? ticking : unticking)(choices, [at])));
  const why = at === choices.label ? "names the points" : choices.settings[at].reason;
  const menus = (variable: Variable): unknown => {
    const setForm = (form: string): void =>
      change(remodelled(choices, { terms: reformed(choices.model.terms, variable, form) }));
    const forms = formsFor(column, variable, SHAPES);
    return [
      kind === "text" ? nothing : menu(`Form of ${name}`, forms, variable.form, setForm),
      baselineMenu(props, column, known),
    ];
  };
  return html`<li class=${own && own.form !== PLAIN ? "changed" : ""} title=${name}>
    ${tick} ${own ? menus(own) : html`<span class="muted">${why}</span>`}
  </li>`;
}

/** Interactions, and whatever else a formula has brought that no column's tick stands for. */
function furtherTerms({ work, change, viewState }: Props, own: Set<Term>): unknown {
  const { choices, table } = work;
  const { terms } = choices.model;
  const item = (term: Term): TemplateResult => {
    const label = termLabel(term, table.columns);
    const remove = (): void => {
      change(remodelled(choices, { terms: terms.filter((other) => other !== term) }));
      document.getElementById("model")?.focus({ preventScroll: true });
    };
    return html`<li>
      <span>${label}</span>
      <button type="button" aria-label="Remove ${label}" @click=${remove}>Remove</button>
    </li>`;
  };
  const further = terms.filter((term) => !own.has(term));
  const [shown, more] = folded(viewState, "further terms", further, MOST_LISTED);
  if (!shown.length) return nothing;
  return html`<div class="terms further"><ul aria-label="Further terms">${shown.map(item)}</ul>${more}</div>`;
}

function interactionMaker({ work, change, viewState }: Props, own: Term[]): unknown {
  if (own.length < 2) return nothing;
  const { choices, table } = work;
  const { terms } = choices.model;
  const open = viewState.isExpanded("interaction");
  const maker = (): TemplateResult => {
    const options = own.map((term, i): Choice => [String(i), termLabel(term, table.columns)]);
    const sides = ["First", "Second"].map((side, k) => {
      const name = `${side} term to multiply`;
      const chosen = Math.min(Number(viewState.filter(name) ?? k), own.length - 1);
      return {
        chosen,
        menu: menu(name, options, String(chosen), (i) => viewState.setFilter(name, i)),
      };
    });
    const [a, b] = sides.map(({ chosen }) => chosen).sort((i, j) => i - j);
    const product = [...own[a], ...own[b]];
    const isNew = a !== b && !terms.some((term) => isSameTerm(term, product));
    const add = (): void => change(remodelled(choices, { terms: withTerms(terms, [product]) }));
    return html`<div class="product">${sides[0].menu} × ${sides[1].menu} ${button("Add", add, isNew)}</div>`;
  };
  const onToggle = ({ target }: Event): void =>
    viewState.setExpanded("interaction", (target as HTMLDetailsElement).open);
  return html`<details .open=${open} @toggle=${onToggle}>
    <summary>Add an interaction</summary>
    ${open ? maker() : nothing}
  </details>`;
}

export function predictors(props: Props): TemplateResult {
  const { work, change, analysis, viewState } = props;
  const { choices, table } = work;
  const own = ownTerms(choices.model.terms);
  const isExplained = (at: number): boolean => choices.model.response.columns.join() === String(at);
  const others = table.columns
    .map((column, at) => ({ ...column, at }))
    .filter(({ at }) => own.has(at) || !isExplained(at));
  const [found, search] = searched(viewState, "predictors", others, MOST_LISTED);
  const [shown, more] = folded(viewState, "predictors", found, MOST_LISTED);
  const known = new Map(analysis.design?.predictors.map((each) => [each.column, each]));
  const places = found.map(({ at }) => at);
  const fitting = places.filter((at) => !choices.settings[at].reason);
  const item = (column: Placed): unknown =>
    columnItem(props, column, own.get(column.at)?.[0], known.get(column.at));
  return html`<div class="picks">
      <h3>From <span class="muted">${whole(own.size)} of ${whole(others.length)}</span></h3>
      ${button("All", () => change(ticking(choices, fitting)))}
      ${button("None", () => change(unticking(choices, places)))}
    </div>
    ${search}
    <div class="terms">
      <ul class="predictors" aria-label="Predictors">${repeat(shown, ({ at }) => at, item)}</ul>
      ${more}
    </div>
    ${furtherTerms(props, new Set(own.values()))}
    ${interactionMaker(props, [...own.values()])}`;
}
