/** What the settings come to, once the defaults are filled in and each has had its say. */
import { wordsIn } from "../state/settings.ts";
import { METHODS, type Method } from "./methods.ts";
import type { PathState } from "./state.ts";

export interface Arrangement extends Required<Pick<PathState, "plot" | "axis" | "match">> {
  /** The methods that have a panel. */
  methods: Method[];
  /** The method whose λ the slider sets. */
  driver: Method;
  /** The method whose cross-validation `result.cv` and the buttons give. */
  judged: Method;
  marksBest: boolean;
}

/** A page that names a λ means it for both methods. */
export const matchOf = ({ match, lambda }: PathState): Arrangement["match"] =>
  match ?? (lambda === undefined ? "fit" : "lambda");

export function arrangementOf(state: PathState): Arrangement {
  const { method = "both", plot = "paths", axis = "lambda", validate = "lasso" } = state;
  const alone = method === "both" ? undefined : method;
  return {
    methods: plot === "stability" ? ["lasso"] : alone ? [alone] : METHODS,
    driver: plot === "stability" ? "lasso" : (alone ?? "lasso"),
    judged: alone ?? validate,
    marksBest: !wordsIn(state.hide).includes("cv"),
    match: alone === "ridge" ? "lambda" : matchOf(state),
    plot,
    axis: plot === "paths" ? axis : "lambda",
  };
}
