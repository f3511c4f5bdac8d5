/** What a page may read of an exercise's last run. */
import type { Report } from "../../data/replies/practice/grade.ts";
import type { Interruption } from "../code-editor/interpreter.ts";

/** How a run ended. Only a graded one has verdicts. */
export type Outcome = "graded" | Interruption;

export interface ExerciseResult extends Report {
  exercise: string;
  action: "run" | "submit";
  outcome: Outcome;
  /** The code that ran. */
  code: string;
  total: number;
  /** The best score so far in this browser. */
  best: number;
}
