/** What the figure says about a run. */
import type { CaseReport } from "../../data/replies/practice/grade.ts";
import { plural, short } from "../../plot/format.ts";
import type { ExerciseResult } from "./result.ts";

export const VERDICTS = {
  passed: ["✓", "passed"],
  failed: ["✗", "failed"],
  error: ["!", "raised an error"],
  none: ["", "not run"],
};

export const verdictOf = ({ verdict }: CaseReport): string[] => VERDICTS[verdict ?? "none"];

export const toleranceText = (tolerance: number): string =>
  `Each number may be off by ${short(tolerance)} times the largest expected.`;

function graded(result: ExerciseResult): string {
  const { cases, passed, total, score, bonus, numpyLine, action } = result;
  const error = result.error ?? cases.find((one) => one.error)?.error;
  const where = error?.line ? ` on line ${error.line}` : "";
  if (error?.kind === "TimeLimit") return `Your code ran out of time${where}.`;
  if (!cases[0].verdict)
    return error ? `${error.kind}${where}: no case was run.` : "No case was run.";
  if (passed < total) {
    const points = score === null ? "" : `, for ${plural(score, "point")}`;
    return `${passed} of ${total} cases passed${points}.${error ? ` ${error.kind}${where}.` : ""}`;
  }
  if (action === "run") return "The visible cases pass. Submit to try generated ones too.";
  return bonus
    ? `All ${total} cases pass without NumPy: ${score} points, with the ${bonus}-point bonus.`
    : `All ${total} cases pass: ${score} points. For the bonus, do without the NumPy that line ${numpyLine} uses.`;
}

export function sentenceFor(result?: ExerciseResult): string {
  switch (result?.outcome) {
    case undefined:
      return "Run tries the visible cases. Submit adds generated ones, for 100 points, or 110 without NumPy.";
    case "stopped":
      return "Stopped. Nothing was graded.";
    case "timed-out":
      return "Your code ran out of time, and was stopped. Look for a loop that never ends.";
    case "crashed":
      return "Python itself broke down while running your code, as very deep recursion can make it. The next run starts afresh.";
    case "graded":
      return graded(result);
  }
}
