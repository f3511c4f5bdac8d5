/** The element's `result`: each solver's answer at one of the slider's stops. */
import { textsOf } from "../../data/notes.ts";
import type { SolversReply, Stop } from "../../data/replies/solvers.ts";
import type { Solver } from "./solvers.ts";

/** All three are null if the solver gave no answer. */
interface Answer {
  intercept: number | null;
  coef: number[] | null;
  rss: number | null;
}

export interface SolversResult extends Record<Solver, Answer> {
  /** The slider's stop that was solved, or null with no twin. */
  gap: number | null;
  names: string[];
  /** The numerical rank of X with its column of ones. */
  rank: number;
  /** The condition number of XᵀX, or null if it is infinite. */
  condition: number | null;
  notes: string[];
}

export function resultOf(reply: SolversReply, stop: number): SolversResult {
  const { names, notes, pair, gaps, stops } = reply;
  const { rank, condition, solutions } = stops[stop] as Stop;
  const answers = Object.entries(solutions).map(([solver, { parameters, rss }]) => [
    solver,
    { intercept: parameters?.[0] ?? null, coef: parameters?.slice(1) ?? null, rss },
  ]);
  const gap = pair.length ? gaps[stop] : null;
  return { gap, names, rank, condition, notes: textsOf(notes), ...Object.fromEntries(answers) };
}
