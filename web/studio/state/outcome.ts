/** How the result of one of the studio's computations may be shown. */
import type { Problem, RequestController } from "../../runtime/requests.ts";

export interface Outcome<Reply> {
  /** Absent if there is a problem. It answers an earlier state unless `current`. */
  reply?: Reply;
  current: boolean;
  problem?: Problem;
}

export const NOT_ASKED = { current: false };

/** `upToDate` is whether the state that the step was last given is still the studio's. */
export function outcomeOf<Reply>(
  step: RequestController<Reply, object>,
  upToDate: boolean,
): Outcome<Reply> {
  const { shown, current, failure, refusal } = step;
  if (upToDate && current) return { reply: shown?.reply, current };
  const problem = failure ?? (upToDate ? refusal : undefined);
  return problem ? { current: false, problem } : { reply: shown?.reply, current: false };
}
