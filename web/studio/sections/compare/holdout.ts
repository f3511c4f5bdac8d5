/** The choice of the rows on which everything is tested. */
import { html, nothing, type TemplateResult } from "lit";
import { button, menu } from "../../../widgets/controls/controls.ts";
import { unticking } from "../../state/choices.ts";
import { splitLevels } from "../../state/pins.ts";
import { type Holdout, valueText, type Work } from "../../state/work.ts";
import type { ModelContext } from "../section.ts";

const MOST_COLUMNS = 12;
const NAMES_A_SPLIT = /train|test|split|valid|hold|set\b/i;

type Option = [holdout: Holdout | undefined, text: string];

/** Drawing again leaves the choice in the menu the same. */
const keyOf = (holdout?: Holdout): string =>
  holdout?.kind === "column" ? `${holdout.column} ${holdout.text}` : String(holdout?.parts);

function marked({ table: { columns }, choices }: Work): Option[] {
  const rank = (at: number): number => Number(!NAMES_A_SPLIT.test(columns[at].name));
  const offered = [...columns.keys()]
    .filter((at) => !choices.model.response.columns.includes(at) && splitLevels(columns[at]).length)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_COLUMNS)
    .flatMap((at) =>
      splitLevels(columns[at]).map((level) => ({
        kind: "column" as const,
        column: at,
        text: valueText(columns[at], level),
      })),
    );
  const { holdout } = choices;
  if (holdout?.kind === "column" && !offered.some((each) => keyOf(each) === keyOf(holdout))) {
    offered.unshift(holdout);
  }
  return offered.map((each) => [
    each,
    `the rows where ${columns[each.column].name} is ${each.text}`,
  ]);
}

export function holdoutChoice({
  work,
  change,
}: Pick<ModelContext, "work" | "change">): TemplateResult {
  const { holdout } = work.choices;
  const options: Option[] = [
    [undefined, "every row, by cross-validation"],
    [{ kind: "random", parts: 4, seed: 0 }, "a random quarter of the rows"],
    [{ kind: "random", parts: 2, seed: 0 }, "a random half of the rows"],
    ...marked(work),
  ];
  const choose = (key: string): void => {
    const chosen = options.find(([each]) => keyOf(each) === key)?.[0];
    // Nothing can be learnt about a column's held-out value, so it cannot stay a predictor.
    const without = chosen?.kind === "column" ? unticking(work.choices, [chosen.column]) : {};
    change({ ...without, holdout: chosen });
  };
  const choices = options.map(([each, text]): [string, string] => [keyOf(each), text]);
  const again =
    holdout?.kind === "random"
      ? button("Draw again", () => change({ holdout: { ...holdout, seed: holdout.seed + 1 } }))
      : nothing;
  return html`<div class="row"><span aria-hidden="true">Test on</span>${menu("Test on", choices, keyOf(holdout), choose)}${again}</div>`;
}
