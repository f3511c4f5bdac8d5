/** All that a reader can arrange in the path figure. */
import {
  flag,
  numberIn,
  numbers,
  oneOf,
  perColumns,
  perExample,
  type StateOf,
} from "../state/settings.ts";
import { columnName, widgetSettings } from "../state/shared.ts";
import { METHODS } from "./methods.ts";

const twoFeatures = numbers(
  "the numbers of two different features",
  (pair) => pair.length === 2 && pair[0] !== pair[1],
);

export const SETTINGS = {
  ...widgetSettings({
    controls: [
      "standardize",
      "mix",
      "lambda",
      "match",
      "plot",
      "axis",
      "order",
      "bars",
      "cv",
      "stability",
    ],
    panels: ["zeros", "objective"],
  }),
  weights: columnName,
  lambda: perExample(numberIn()),
  /** The last λ that was not one of Python's own stops. It stays on the slider as one more. */
  typed: perExample(numberIn()),
  /** The last λ that the reader chose. Any other is the page's. */
  chosen: perExample(numberIn()),
  standardize: perExample(flag),
  mix: numberIn({ min: 0.01, max: 1 }),
  validate: oneOf(METHODS),
  match: oneOf(["fit", "lambda"]),
  method: oneOf(["both", ...METHODS]),
  plot: oneOf(["paths", "bars", "cv", "stability"]),
  axis: oneOf(["lambda", "norm", "r2"]),
  /** The list gives coefficients in the data's own units, and not as the penalty sees them. */
  ownUnits: flag,
  /** The features that run across and upwards in "Why lasso gives zeros", counted from 0. */
  zerosPair: perColumns(twoFeatures),
  /** That panel shows coordinate descent's steps. */
  zerosSteps: flag,
};

export type PathState = StateOf<typeof SETTINGS>;

/** A page that names a λ means it for both methods. */
export function matchOf({ match, lambda, chosen }: PathState): NonNullable<PathState["match"]> {
  const isFromPage = lambda !== undefined && lambda !== chosen;
  return match ?? (isFromPage ? "lambda" : "fit");
}

/** The state as a page would have to give it: the reader's λ alone would then be one λ for both. */
export function asGiven(state: PathState): PathState {
  const { chosen: _, ...settings } = state;
  return state.lambda === undefined ? settings : { ...settings, match: matchOf(state) };
}
