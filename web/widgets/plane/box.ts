/** The floor and the two far walls, with their grids, ticks and names. */
import { fill, stroke } from "../../plot/lines.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { type Axis, scaleOf, type Tick, ticksOf } from "../../plot/scales.ts";
import { type TextStyle, text, textWidth } from "../../plot/text.ts";
import type { Camera, Place } from "./camera.ts";

/** In pixels. An axis seen so nearly end on has no room for ticks. */
const SHORTEST_AXIS = 36;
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

/** The sides of the floor that are furthest from the eye, as values of a and b. */
const farSides = (camera: Camera): number[] =>
  [camera.depth(1, 0), camera.depth(0, 1)].map((depth) => (depth < 0 ? -1 : 1));

export function paintWalls(plot: Plot, camera: Camera, [alongA, alongB, up]: Tick[][]): void {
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
    ...alongA.map(([at]): Place[] => [
      [at, -1, -1],
      [at, 1, -1],
    ]),
    ...alongB.map(([at]): Place[] => [
      [-1, at, -1],
      [1, at, -1],
    ]),
    ...up.map(([at]) => round(at)),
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

/** Write words beside a pixel, clear of it in this direction, unless they would cover others. */
function beside(plot: Plot, words: string, at: Pixel, away: Pixel, style: TextStyle = {}): void {
  const width = Math.min(textWidth(plot, words, style), style.maxWidth ?? plot.width);
  const height = plot.palette.fontSize;
  const x = at.x + away.x * (width / 2 + 6);
  const y = at.y + away.y * (height / 2 + 6);
  const covers = plot.marks.some(
    (mark) =>
      mark.kind === "words" &&
      Math.abs(x - (mark.box.left + mark.box.right) / 2) <
        (width + mark.box.right - mark.box.left) / 2 + 4 &&
      Math.abs(y - (mark.box.top + mark.box.bottom) / 2) < height,
  );
  if (!covers) text(plot, words, x, y, { ...style, align: "center" });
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
  const past = {
    x: middle.x + away.x * (widest + 6),
    y: middle.y + away.y * (plot.palette.fontSize + 8),
  };
  const style = { ...TITLE, maxWidth: plot.width / 2 - 12 };
  const halfWidth = Math.min(textWidth(plot, name, style), style.maxWidth) / 2;
  const y = past.y + away.y * (plot.palette.fontSize / 2 + 6);
  text(plot, name, past.x + away.x * (halfWidth + 6), Math.min(y, plot.height - 8), style);
  for (const [at, words] of ticks) beside(plot, words, camera.pixel(...place(at)), away);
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
    for (const [at, words] of ticks[2]) beside(plot, words, post(at), { x: -1, y: 0 });
  }
  nameEdge(plot, camera, names[0], ticks[0], (at) => [at, -b, -1]);
  nameEdge(plot, camera, names[1], ticks[1], (at) => [-a, at, -1]);
}
