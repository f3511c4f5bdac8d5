/** What the build stores about an exercise, what the grader replies, and what a page may read. */

/** A number that is not finite is null. */
type Values = (number | null)[];

export interface Picture {
  xLabel: string;
  yLabel: string;
  points: { x: number[]; y: number[] };
  x: number[];
  expected: number[];
  actual: Values | null;
}

export interface Printed {
  output?: string;
  error?: { kind: string; summary: string; traceback: string; line: number | null } | null;
  /** Plain text, with code between backticks. */
  hints?: string[];
}

export interface Case extends Printed {
  title: string;
  arguments: Record<string, unknown>;
  labels: string[];
  expected: number[];
  actual: Values | null;
  picture: Picture;
  /** Absent if the case has not been run. */
  verdict?: "passed" | "failed" | "error";
  agrees?: boolean[];
  /** What came back, if it was not a plain list of numbers. */
  returned?: string | null;
}

export interface Exercise {
  name: string;
  title: string;
  statement: string;
  formula: string;
  stub: string;
  solution: string;
  tolerance: number;
  cases: Case[];
}

/** What fitscope/views/practice/grade.py returns. Its own `Printed` is from the top level. */
export interface Report extends Printed {
  cases: Case[];
  passed: number;
  /** Out of 100, plus the bonus. Only Submit gives one. */
  score: number | null;
  bonus: number;
  /** The first line that made use of NumPy. */
  numpyLine: number | null;
}

/** How a run ended. Only a graded one has verdicts. */
export type Outcome = "graded" | "stopped" | "timed-out" | "crashed";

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
