/** A key to the groups, in rows above the axes. It is on the canvas, so a saved figure has it too. */
import { type Look, traceShape } from "./groups.ts";
import { fill } from "./lines.ts";
import type { Plot } from "./plot.ts";
import { type TextStyle, text, textWidth } from "./text.ts";

/** One with no look is a heading. */
export interface Entry {
  words: string;
  look?: Look;
}

const [MARK_ROOM, GAP, LONGEST] = [14, 14, 220];

const rowHeight = (plot: Plot): number => plot.palette.fontSize + 7;

const styleOf = ({ look }: Entry): TextStyle =>
  look ? { hue: look.hue, bold: true, maxWidth: LONGEST } : { maxWidth: LONGEST };

function laidOut(plot: Plot, entries: Entry[]): (Entry & { left: number; row: number })[] {
  let [next, row] = [0, 0];
  return entries.map((entry) => {
    const words = Math.min(textWidth(plot, entry.words, styleOf(entry)), LONGEST);
    const width = words + (entry.look ? MARK_ROOM : 0);
    if (next && next + width > plot.width) [next, row] = [0, row + 1];
    const left = next;
    next += width + GAP;
    return { ...entry, left, row };
  });
}

/** The room that `axes` must leave `above`. */
export function keyHeight(plot: Plot, entries: Entry[]): number {
  const last = laidOut(plot, entries).at(-1);
  return last ? (last.row + 1) * rowHeight(plot) + 6 : 0;
}

export function key(plot: Plot, entries: Entry[]): void {
  for (const entry of laidOut(plot, entries)) {
    const { words, look, left, row } = entry;
    const y = (row + 0.5) * rowHeight(plot);
    if (look) fill(plot, look.hue, 1, (path) => traceShape(path, look, left + 6, y - 0.5, 3.8));
    text(plot, words, left + (look ? MARK_ROOM : 0), y, styleOf(entry));
  }
}
