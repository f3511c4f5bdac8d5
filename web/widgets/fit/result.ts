/** The element's `result`. */
import { textsOf } from "../../data/notes.ts";
import type { FitReply } from "../../data/replies/fit.ts";

export interface FitResult {
  n: number;
  slope: number | null;
  intercept: number | null;
  r2: number | null;
  rss: number | null;
  /** The RSS of the reader's own line, while that is on. */
  yourRss: number | null;
  /** Why anything above is null, and how many rows were left out. */
  notes: string[];
}

export function resultOf(reply: FitReply): FitResult {
  const { n, slope = null, intercept = null, r2 = null, rss = null, notes } = reply;
  return { n, slope, intercept, r2, rss, yourRss: reply.your_rss ?? null, notes: textsOf(notes) };
}
