/** Which lines of a long file to show: both ends, and each place where something is left out. */
import { bisectLeft, bisectRight } from "d3-array";
import type { Skipped } from "../../data/replies/studio/read.ts";

export type Range = [first: number, last: number];

const SHOWN_WHOLE = 16;
const MOST_RUNS = 10;
/** Fewer lines than this take less room than the button that would show them. */
const SMALLEST_GAP = 3;

/** The first few runs of consecutive lines. */
function runsIn(lines: Int32Array): Range[] {
  const runs: Range[] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.[1] === line - 1) run[1] = line;
    else if (runs.length === MOST_RUNS) break;
    else runs.push([line, line]);
  }
  return runs;
}

export function excerpt(count: number, skipped: Skipped[], wanted: Range[]): Range[] {
  const edges = skipped
    .flatMap(({ lines }) => runsIn(lines))
    .flatMap(([first, last]): Range[] => [
      [first - 1, Math.min(first + 2, last)],
      [last, last + 1],
    ]);
  const ends: Range[] = [
    [1, count <= SHOWN_WHOLE ? count : 6],
    [count - 1, count],
  ];
  const ranges: Range[] = [];
  for (const [from, to] of [...ends, ...edges, ...wanted].sort(([a], [b]) => a - b)) {
    const [first, last] = [Math.max(1, from), Math.min(to, count)];
    const before = ranges.at(-1);
    if (first > last) continue;
    if (before && first - before[1] <= SMALLEST_GAP) before[1] = Math.max(before[1], last);
    else ranges.push([first, last]);
  }
  return ranges;
}

const countIn = (lines: Int32Array, [first, last]: Range): number =>
  bisectRight(lines, last) - bisectLeft(lines, first);

export const leftOutIn = (skipped: Skipped[], range: Range): number =>
  skipped.reduce((sum, { lines }) => sum + countIn(lines, range), 0);

export const skippedAt = (skipped: Skipped[], line: number): Skipped | undefined =>
  skipped.find(({ lines }) => countIn(lines, [line, line]));
