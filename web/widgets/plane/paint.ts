/** The whole picture, painted from the back to the front. */
import { fill, stroke } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Tick } from "../../plot/scales.ts";
import { text, textWidth } from "../../plot/text.ts";
import { gridLines, hairline, paintNames, paintWalls, ticksIn, trace } from "./box.ts";
import { type Angles, Camera, insideBox, type Place } from "./camera.ts";
import { CROWD, paintCrowd } from "./crowd.ts";
import { paintDot, paintDots, paintResiduals, paintShadows, pointsSeen } from "./points.ts";
import { heightOf, type Scene, type Sheet } from "./scene.ts";

export interface Look {
  angles: Angles;
  residuals: boolean;
  others: boolean;
  selected?: number;
}

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

const onSheet = (sheet: Sheet, spots: number[][]): Place[] =>
  insideBox(spots.map(([a, b]) => [a, b, heightOf(sheet, a, b)]));

function traceOutline(path: CanvasPath, camera: Camera, sheet: Sheet): void {
  trace(path, camera, onSheet(sheet, CORNERS));
  path.closePath();
}

function paintOthers(plot: Plot, camera: Camera, { others, hue }: Scene): void {
  stroke(plot, { hue, width: hairline(plot), alpha: 0.36 * Math.sqrt(plot.ratio) }, (path) => {
    for (const sheet of others) traceOutline(path, camera, sheet);
  });
}

/** The floor's grid is repeated on the plane, whose slopes it shows. */
function paintPlane(plot: Plot, camera: Camera, { fitted, hue }: Scene, ticks: Tick[][]): void {
  const outline = (path: CanvasPath): void => traceOutline(path, camera, fitted);
  fill(plot, hue, 0.16, outline);
  stroke(plot, { hue, width: hairline(plot), alpha: 0.18 * Math.sqrt(plot.ratio) }, (path) => {
    for (const ends of gridLines(ticks)) trace(path, camera, onSheet(fitted, ends));
  });
  stroke(plot, { hue, width: 1.8 }, outline);
}

function paintKey(plot: Plot): void {
  const y = plot.palette.fontSize / 2 + 2;
  let right = plot.width;
  for (const [words, isAbove] of [
    ["below the plane", false],
    ["above", true],
  ] as const) {
    text(plot, words, right, y, { align: "right" });
    right -= textWidth(plot, words) + 9;
    paintDot(plot, right, y, 3.8, isAbove);
    right -= 16;
  }
}

export function paintScene(plot: Plot, scene: Scene, look: Look): void {
  const { width, height } = plot;
  const { fontSize } = plot.palette;
  const ticks = scene.axes.map((axis) => ticksIn(axis, width < 500 ? 3 : 5));
  const margin = Math.max(...ticks[2].map(([, words]) => textWidth(plot, words))) + 8;
  plot.area = {
    left: margin,
    right: width - (width < 500 ? 4 : margin),
    // Seen from low down, the top of the box is level, and the response's name needs room above it.
    top: fontSize * Math.max(1.4, 3.2 - look.angles.tilt / 10),
    bottom: height - fontSize * Math.max(2, 3.2 - look.angles.tilt / 15),
  };
  const camera = new Camera(look.angles, plot.area);
  const points = pointsSeen(scene, camera);
  const seesTop = camera.seesTopOf(scene.fitted.alongA, scene.fitted.alongB);
  const paintSide = (above: boolean): void => {
    const side = points.filter(({ isAbove }) => isAbove === above);
    if (look.residuals) paintResiduals(plot, side);
    paintDots(plot, side);
  };

  paintWalls(plot, camera, ticks);
  if (look.others) paintOthers(plot, camera, scene);
  if (points.length > CROWD) {
    paintPlane(plot, camera, scene, ticks);
    paintCrowd(plot, points, seesTop, look.residuals);
  } else {
    paintShadows(plot, points, Math.max(Math.sin((look.angles.tilt * Math.PI) / 180), 0.3));
    paintSide(!seesTop);
    // What lies behind the plane is veiled.
    fill(plot, "paper", 0.3, (path) => traceOutline(path, camera, scene.fitted));
    paintPlane(plot, camera, scene, ticks);
    paintSide(seesTop);
  }
  const selected = points.find(({ row }) => row === look.selected);
  if (selected) {
    const { x, y, radius } = selected;
    stroke(plot, { hue: "ink" }, (path) => path.arc(x, y, radius + 4, 0, 2 * Math.PI));
  }
  paintKey(plot);
  paintNames(
    plot,
    camera,
    scene.axes.map(({ label = "" }) => label),
    ticks,
  );
}
