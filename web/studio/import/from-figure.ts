/** The points of a fit figure as new work, with the model that the figure drew. */
import * as v from "valibot";
import { damaged, Format } from "../../data/format.ts";
import { MOST_LINK_LENGTH } from "../../data/limits.ts";
import { fromPointsFragment } from "../../data/points-link.ts";
import { CATEGORIES, modelOn, PLAIN, type Term, variableOf } from "../state/model.ts";
import type { Work } from "../state/work.ts";
import { columnSchema, openWork, SAVED_WORK } from "../storage/schema.ts";

/** The figure's own logarithm, so that the coefficients are the same. */
const LOG10 = "log10($1)";

const flag = v.optional(v.boolean());
const POINTS = new Format(
  v.object({
    x: columnSchema,
    y: columnSchema,
    weights: v.optional(columnSchema),
    group: v.optional(columnSchema),
    logX: flag,
    logY: flag,
    origin: flag,
  }),
);

export async function fromFigure(fragment: string): Promise<Work> {
  if (fragment.length > MOST_LINK_LENGTH) throw damaged();
  const stored = (await fromPointsFragment(fragment).catch(() => undefined)) as {
    version?: unknown;
  };
  const { x, y, weights, group, logX, logY, origin } = POINTS.open(stored?.version, stored);
  const columns = [x, y, weights, group].filter((column) => !!column);
  const forms = columns.map((column) => {
    if (column === group) return column.kind === "text" ? PLAIN : CATEGORIES;
    return (column === x && logX) || (column === y && logY) ? LOG10 : PLAIN;
  });
  const [predictor, response, ...others] = forms.map((form, at) => variableOf(at, form));
  const terms: Term[] = [[predictor]];
  // Each group has a slope of its own and, unless it is held to the origin, an intercept.
  if (group) {
    const category = others[others.length - 1];
    terms.push(...(origin ? [] : [[category]]), [predictor, category]);
  }
  const model = {
    ...modelOn(response, terms),
    intercept: !origin,
    weights: weights ? others[0] : null,
  };
  const lines = Int32Array.from(y.values, (_, row) => row + 1);
  const hasNoLogarithm = (row: number): boolean =>
    (!!logX && x.values[row] <= 0) || (!!logY && y.values[row] <= 0);
  return openWork(SAVED_WORK.version, {
    table: { name: "Points from a figure", columns, lines, skipped: [], notes: [] },
    choices: {
      model,
      label: null,
      settings: forms.map((form) => ({ form, typed: null, reason: "" })),
      excluded: Int32Array.from(y.values.keys()).filter(hasNoLogarithm),
      plotted: null,
    },
  });
}
