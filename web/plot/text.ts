/** Words on a plot. */
import type { Hue } from "./palette.ts";
import type { Plot } from "./plot.ts";

export interface TextStyle {
  hue?: Hue;
  align?: "left" | "center" | "right";
  bold?: boolean;
  /** Relative to the plot's usual size. */
  size?: number;
  /** Clear the marks from behind the letters. */
  halo?: boolean;
  /** Longer text is cut short with an ellipsis. */
  maxWidth?: number;
  /** How many of the first letters are the first to be cut. By default the middle goes. */
  opening?: number;
}

export function textWidth(plot: Plot, words: string, { bold, size = 1 }: TextStyle = {}): number {
  const { fontSize, fontFamily } = plot.palette;
  plot.context.font = `${bold ? 600 : 400} ${fontSize * size}px ${fontFamily}`;
  return plot.context.measureText(words).width;
}

function shortened(words: string, kept: number, opening = words.length - (kept >> 1)): string {
  const rest = words.slice(opening);
  if (rest.length <= kept) return `${words.slice(0, kept - rest.length)}…${rest}`;
  return `${opening ? "…" : ""}${rest.slice(0, opening ? kept - 1 : kept)}…`;
}

/** Write at a pixel, moved sideways if need be to stay on the canvas. */
export function text(plot: Plot, words: string, x: number, y: number, style: TextStyle = {}): void {
  const { hue = "muted", align = "left", maxWidth = plot.width } = style;
  const { context } = plot;
  let shown = words;
  let width = textWidth(plot, shown, style);
  const guess = Math.max(2, Math.floor((words.length * maxWidth) / width));
  for (let kept = guess; width > maxWidth && kept >= 2; kept--) {
    shown = shortened(words, kept, style.opening);
    width = textWidth(plot, shown, style);
  }
  const start = x - width * { left: 0, center: 0.5, right: 1 }[align];
  const left = Math.max(0, Math.min(start, plot.width - width));
  context.textAlign = "left";
  context.textBaseline = "middle";
  if (style.halo) {
    context.strokeStyle = plot.colour("paper");
    context.lineWidth = 4;
    context.strokeText(shown, left, y);
  }
  context.fillStyle = plot.colour(hue);
  context.fillText(shown, left, y);
  const half = (plot.palette.fontSize * (style.size ?? 1)) / 2;
  plot.marks.push({
    kind: "words",
    box: { left, right: left + width, top: y - half, bottom: y + half },
  });
}

/** Heights near the wanted ones, at least `gap` apart and within [top, bottom]. */
export function spread(wanted: number[], gap: number, top: number, bottom: number): number[] {
  const order = wanted.map((_, i) => i).sort((a, b) => wanted[a] - wanted[b]);
  // Labels that collide are pooled into a run, which is centred on where they want to be.
  const runs: { count: number; sum: number }[] = [];
  const start = ({ count, sum }: (typeof runs)[number]): number =>
    Math.max(top, Math.min(sum / count - ((count - 1) * gap) / 2, bottom - (count - 1) * gap));
  for (const i of order) {
    const run = { count: 1, sum: wanted[i] };
    for (let last = runs.at(-1); last && start(last) + last.count * gap > start(run); ) {
      run.count += last.count;
      run.sum += last.sum;
      runs.pop();
      last = runs.at(-1);
    }
    runs.push(run);
  }
  const heights = runs.flatMap((run) =>
    Array.from({ length: run.count }, (_, k) => start(run) + k * gap),
  );
  return wanted.map((_, i) => heights[order.indexOf(i)]);
}
