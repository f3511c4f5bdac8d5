/** Reading the polynomial view's reply. */
import type { Fitted, NoPoints } from "../../data/replies/poly.ts";

export type Penalty = NonNullable<Fitted["penalty"]>;
export type PolyReply = Fitted | NoPoints;

export const HIGHEST_DEGREE = 15;

export const fittedIn = (reply?: PolyReply): Fitted | undefined =>
  reply && "curve" in reply ? reply : undefined;
