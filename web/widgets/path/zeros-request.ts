/** What "Why lasso gives zeros" asks of Python: two features on their own, at the λ on show. */
import type { ViewRequest } from "../base/query.ts";
import type { Scene } from "./scene.ts";
import type { PathState } from "./state.ts";

/** At first, the strongest feature and one from the middle, whose zero comes early enough to see. */
export function pairOf({ listed }: Scene, { zerosPair }: PathState): number[] {
  if (zerosPair?.every((feature) => listed.includes(feature))) return zerosPair;
  return [listed[0], listed[Math.min(listed.length >> 1, 3)]];
}

export function zerosRequest(scene: Scene, stop: number, state: PathState): ViewRequest {
  const { standardize, mix, lambdas } = scene.reply;
  const { sample } = scene.shown;
  const pair = pairOf(scene, state);
  return {
    view: "zeros",
    sample: {
      ...sample,
      names: pair.map((feature) => sample.names[feature]),
      columns: pair.map((feature) => sample.columns[feature]),
      truth: undefined,
    },
    options: {
      ...{ lam: lambdas[stop], standardize, mix },
      steps: !!state.zerosSteps,
      same_fit: scene.match === "fit",
    },
  };
}
