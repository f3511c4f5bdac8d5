/** Reading one step of a run. */
import type { DescentReply } from "../../data/replies/descent.ts";

/** One step's row of a flat matrix. */
export function rowOf(reply: DescentReply, matrix: Float64Array, step: number): number[] {
  const size = reply.first_row.x.length + 1;
  return [...matrix.subarray(step * size, (step + 1) * size)];
}
