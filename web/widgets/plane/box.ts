/** The floor and the two far walls, with their grids, ticks and names. */
import { fill, stroke } from "../../plot/lines.ts";
import type { Area, Pixel, Plot } from "../../plot/plot.ts";
import { type Axis, scaleOf, type Tick, ticksOf } from "../../plot/scales.ts";
import { text, textWidth } from "../../plot/text.ts";
import type { Camera, Place } from "./camera.ts";

/** In pixels. An axis seen so nearly end on has no room for ticks. */
const SHORTEST_AXIS = 36;
const GAP = 5;
const TITLE = { hue: "ink", bold: true, align: "center", halo: true } as const;

export function trace(path: CanvasPath, camera: Camera, places: Place[]): void {
  places.forEach((place, i) => {
    const { x, y } = camera.pixel(...place);
    if (i) path.lineTo(x, y);
    else path.moveTo(x, y);
  });
}

/** One device pixel, which a canvas strokes many times faster than anything wider. */
export const hairline = (plot: Plot): number => 1 / plot.ratio;

/** Round ticks, at their places in the box. */
export function ticksIn(axis: Axis, count: number): Tick[] {
  const toBox = scaleOf(axis, [-1, 1]);
  return ticksOf(axis, count).map(([value, words]) => [toBox(value), words]);
}

/** The two ends of each line of the floor's grid, as values of a and b. */
export function gridLines([alongA, alongB]: Tick[][]): [a: number, b: number][][] {
  const sides = [-1, 1];
  return [
    ...alongA.map(([a]) => sides.map((b): [number, number] => [a, b])),
    ...alongB.map(([b]) => sides.map((a): [number, number] => [a, b])),
  ];
}

/** The sides of the floor that are furthest from the eye, as values of a and b. */
const farSides = (camera: Camera): number[] =>
  [camera.depth(1, 0), camera.depth(0, 1)].map((depth) => (depth < 0 ? -1 : 1));

export function paintWalls(plot: Plot, camera: Camera, ticks: Tick[][]): void {
  const [a, b] = farSides(camera);
  const floor: Place[] = [
    [a, b, -1],
    [-a, b, -1],
    [-a, -b, -1],
    [a, -b, -1],
    [a, b, -1],
  ];
  const round = (height: number): Place[] => [
    [-a, b, height],
    [a, b, height],
    [a, -b, height],
  ];
  const grid: Place[][] = [
    ...gridLines(ticks).map((ends) => ends.map((spot): Place => [...spot, -1])),
    ...ticks[2].map(([at]) => round(at)),
  ];
  const posts = round(-1).map((foot): Place[] => [foot, [foot[0], foot[1], 1]]);
  const lines = (all: Place[][], alpha: number): void =>
    stroke(
      plot,
      { hue: "ink", width: hairline(plot), alpha: alpha * Math.sqrt(plot.ratio) },
      (path) => {
        for (const line of all) trace(path, camera, line);
      },
    );
  fill(plot, "ink", 0.035, (path) => trace(path, camera, floor));
  lines(grid, 0.09);
  lines([floor, round(1), ...posts], 0.24);
}

/** How far a line of text of this width reaches from its middle, in this direction. */
const reach = (plot: Plot, width: number, { x, y }: Pixel): number =>
  (Math.abs(x) * width + Math.abs(y) * plot.palette.fontSize) / 2;

const moved = (from: Pixel, direction: Pixel, by: number): Pixel => ({
  x: from.x + direction.x * by,
  y: from.y + direction.y * by,
});

/** A tick's number goes beside it, unless that would cover other words. */
function paintTick(plot: Plot, words: string, at: Pixel, away: Pixel): void {
  const width = textWidth(plot, words);
  const { x, y } = moved(at, away, GAP + reach(plot, width, away));
  const [across, up] = [width / 2 + GAP, plot.palette.fontSize / 2];
  const isClear = ({ left, right, top, bottom }: Area): boolean =>
    x + across < left || x - across > right || y + up < top || y - up > bottom;
  if (plot.marks.every((mark) => mark.kind !== "words" || isClear(mark.box))) {
    text(plot, words, x, y, { align: "center" });
  }
}

/** Name an edge of the floor. `place` gives the spot at a value along it. */
function nameEdge(
  plot: Plot,
  camera: Camera,
  name: string,
  ticks: Tick[],
  place: (at: number) => Place,
): void {
  const [from, middle, to] = [-1, 0, 1].map((at) => camera.pixel(...place(at)));
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < SHORTEST_AXIS) return;
  // Square to the edge, and away from the floor. Seen from its own level, that is downwards.
  const square = { x: (from.y - to.y) / length, y: (to.x - from.x) / length };
  const centre = camera.pixel(0, 0, -1);
  const side = Math.sign(
    square.x * (middle.x - centre.x) + square.y * (middle.y - centre.y + 0.01),
  );
  const away = { x: side * square.x, y: side * square.y };
  const widest = Math.max(...ticks.map(([, words]) => textWidth(plot, words)), 0);
  const style = { ...TITLE, maxWidth: plot.width / 2 - 12 };
  const width = Math.min(textWidth(plot, name, style), style.maxWidth);
  const pastTicks = 1.5 * GAP + 2 * reach(plot, widest, away);
  const { x, y } = moved(middle, away, pastTicks + reach(plot, width, away));
  text(plot, name, x, Math.min(y, plot.height - 8), style);
  // The ticks give way to the other edge's name too, so they are written last.
  plot.finishes.push(() => {
    for (const [at, words] of ticks) paintTick(plot, words, camera.pixel(...place(at)), away);
  });
}

/** The predictors are named along the near edges of the floor, and the response at the left. */
export function paintNames(plot: Plot, camera: Camera, names: string[], ticks: Tick[][]): void {
  const [a, b] = farSides(camera);
  if (2 * camera.rise >= SHORTEST_AXIS) {
    const side = camera.pixel(-a, b, 0).x < camera.pixel(a, -b, 0).x ? 1 : -1;
    const post = (up: number): Pixel => camera.pixel(-side * a, side * b, up);
    text(plot, names[2], post(1).x, post(1).y - plot.palette.fontSize - 1, {
      ...TITLE,
      maxWidth: plot.width / 2,
    });
    for (const [at, words] of ticks[2]) paintTick(plot, words, post(at), { x: -1, y: 0 });
  }
  nameEdge(plot, camera, names[0], ticks[0], (at) => [at, -b, -1]);
  nameEdge(plot, camera, names[1], ticks[1], (at) => [-a, at, -1]);
}
