/** What "Why lasso gives zeros" asks of Python: two features on their own, at the λ on show. */
import type { PathReply } from "../../data/replies/path.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { ViewRequest } from "../base/query.ts";
import type { PathState } from "./state.ts";

/** At first, the strongest feature and one from the middle, whose zero comes early enough to see. */
export function pairOf({ order }: PathReply, { zerosPair }: PathState): number[] {
  if (zerosPair?.every((feature) => order.includes(feature))) return zerosPair;
  return [order[0], order[Math.min(order.length >> 1, 3)]];
}

export function zerosRequest(
  { reply, sample }: Shown<PathReply>,
  stop: number,
  state: PathState,
): ViewRequest {
  const { standardize, mix, lambdas } = reply;
  const pair = pairOf(reply, state);
  return {
    view: "zeros",
    sample: {
      ...sample,
      names: pair.map((feature) => sample.names[feature]),
      columns: pair.map((feature) => sample.columns[feature]),
      truth: undefined,
    },
    options: { lam: lambdas[stop], standardize, mix, steps: !!state.zerosSteps },
  };
}
