/** What the settings come to, once the defaults are filled in and each has had its say. */
import { wordsIn } from "../state/settings.ts";
import { METHODS, type Method } from "./methods.ts";
import { matchOf, type PathState } from "./state.ts";

export interface Arrangement extends Required<Pick<PathState, "plot" | "axis" | "match">> {
  /** The methods that have a panel. */
  methods: Method[];
  /** The method whose λ the slider sets. */
  driver: Method;
  /** The method whose cross-validation `result.cv` and the buttons give. */
  judged: Method;
  /** The method whose cross-validation places the slider, until there is a λ. */
  opener: Method;
  marksBest: boolean;
}

export function arrangementOf(state: PathState): Arrangement {
  const { method = "both", plot = "paths", axis = "lambda", validate = "lasso" } = state;
  const alone = method === "both" ? undefined : method;
  const match = alone === "ridge" ? "lambda" : matchOf(state);
  const judged = alone ?? validate;
  return {
    methods: plot === "stability" ? ["lasso"] : alone ? [alone] : METHODS,
    driver: plot === "stability" ? "lasso" : (alone ?? "lasso"),
    judged,
    opener: match === "fit" || plot === "stability" ? "lasso" : judged,
    marksBest: !wordsIn(state.hide).includes("cv"),
    match,
    plot,
    axis: plot === "paths" ? axis : "lambda",
  };
}
