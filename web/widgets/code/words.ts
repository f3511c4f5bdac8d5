/** What is said under a cell. */
import { isOutside } from "../../plot/domain.ts";
import type { Interpreter } from "../code-editor/interpreter.ts";
import type { Cell, Change } from "./cell.ts";
import type { Activity } from "./queue.ts";
import type { CodeResult } from "./result.ts";

const MOST_SPOKEN = 300;

export const ACTIVITIES: Record<Activity, string> = {
  starting: "Waiting for Python…",
  running: "Running…",
  earlier: "Running the cells above that this one builds on…",
  queued: "Waiting for another cell to finish…",
};

const CHANGES: Record<Change, string> = {
  code: "The code has changed since this run.",
  data: "The figure's data has changed since this run.",
  earlier: "A cell above has changed since this run.",
};

function ending({ outcome, error, output, value, curve, notes }: CodeResult): string {
  const where = error?.line ? ` on line ${error.line}` : "";
  switch (outcome) {
    case "stopped":
      return "Stopped.";
    case "timed-out":
      return "The code ran out of time, and was stopped.";
    case "crashed":
      return "Python itself broke down, as very deep recursion can make it. The next run starts afresh.";
    case "raised":
      return `${error?.kind === "TimeLimit" ? "The code ran out of time" : error?.kind}${where}.`;
    case "finished":
      return output || value || curve || notes.length ? "" : "It ran, and printed nothing.";
  }
}

function drawing({ curve, link }: Cell): string {
  const up = link.axes?.y.domain;
  if (!curve || !up) return "";
  return curve.y.some((height) => !Number.isNaN(height) && !isOutside(up, height))
    ? `Its predict is drawn on the figure, as “${curve.name}”.`
    : "The curve of predict lies wholly outside the figure's axes.";
}

function blocked({ result }: Cell): string {
  const why = result?.outcome === "raised" ? `raised ${result.error?.kind}` : "did not finish";
  return `Not run: a cell above that it builds on ${why}.`;
}

export function sentenceFor(cell: Cell, interpreter: Interpreter): string {
  const due = cell.lineage.length - 1 - cell.firstDue(interpreter);
  const { result, blockedBy, figureId } = cell;
  const change = cell.isCatchingUp ? undefined : cell.change;
  const above = due > 1 ? `${due} cells` : "the cell";
  const parts = [
    !result && !blockedBy && figureId && "It runs on the figure's data.",
    blockedBy ? blocked(blockedBy) : result && (change ? CHANGES[change] : ending(result)),
    !blockedBy && !change && drawing(cell),
    due && !cell.isCatchingUp && `Run starts with ${above} above that it builds on.`,
    !interpreter.hasDownloaded && "The first run downloads Python, up to 10 MB.",
  ];
  return parts.filter(Boolean).join(" ");
}

/** What a screen reader hears of a run, besides the sentence. */
export function spokenResult({ output, value, error, hints, notes }: CodeResult): string {
  const printed = [output, value].filter(Boolean).join(" ");
  const start = printed.length > MOST_SPOKEN ? `${printed.slice(0, MOST_SPOKEN)}…` : printed;
  const advice = [...hints, ...notes.map(({ text }) => text)].join(" ").replaceAll("`", "");
  return [start, error?.summary, advice].filter(Boolean).join(" ");
}
