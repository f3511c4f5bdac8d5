/** A curve for each feature along a method's axis, with names on those that matter at the cursor. */
import { fill, type Stroke, stroke } from "../../plot/lines.ts";
import type { Pixel } from "../../plot/plot.ts";
import { spread, text, textWidth } from "../../plot/text.ts";
import { nearestStop } from "../controls/controls.ts";
import { PENS, penOf } from "./pens.ts";
import type { Panel } from "./picture.ts";
import { cursor } from "./ruler.ts";

export interface Curves {
  /** A curve's height at each λ of the method's own path. */
  along(feature: number, stop: number): number;
  atCursor(feature: number): number;
  /** What follows a feature's name at the cursor. */
  suffix?(feature: number): string;
}

/** Up to this many features all have a name and a dot. Of more, only the largest few do. */
const FEW = 12;
const NAMED_OF_MANY = 7;
/** In a plot lower than this, more names would hide the curves. The key has the others. */
const LOW_PIXELS = 220;
const NAMED_IF_LOW = 4;
const LEADER = 13;

/** A curve ends where it becomes exactly 0, so that a zero is seen as an absence. */
function trace({ plot, scene, method }: Panel, curves: Curves, feature: number, pen: Stroke): void {
  const [ruler, fits] = [scene.rulers[method], scene.reply[method]];
  stroke(plot, pen, (path) => {
    let before = 0;
    for (const stop of fits.lambdas.keys()) {
      const value = curves.along(feature, stop);
      const place = ruler.place(fits, stop);
      const [x, y] = [plot.x(place), plot.y(value)];
      if (stop && (value || before)) path.lineTo(x, y);
      else path.moveTo(x, y);
      before = value;
      // Stops beyond the axis would all be drawn on its end.
      if (Math.abs(place - ruler.start) > 1 - 1e-9) break;
    }
    if (before && method === "ridge") path.lineTo(plot.x(1 - ruler.start), plot.y(0));
  });
}

function dot(panel: Panel, x: number, value: number, feature: number): void {
  const { plot, scene, method } = panel;
  const circle = (path: CanvasPath): void => path.arc(x, plot.y(value), 3.2, 0, 2 * Math.PI);
  fill(plot, value ? penOf(scene, feature).hue : "paper", 1, circle);
  if (!value) stroke(plot, { hue: method, width: 1.5 }, circle);
}

/** The features that are furthest from 0 at the cursor, as many as there is room to name. */
function leading({ plot, scene }: Panel, curves: Curves): number[] {
  const height = plot.area.bottom - plot.area.top;
  const most = height < LOW_PIXELS ? NAMED_IF_LOW : scene.names.length > FEW ? NAMED_OF_MANY : FEW;
  const room = Math.floor(height / (plot.palette.fontSize + 3));
  const size = (feature: number): number => Math.abs(curves.atCursor(feature));
  return scene.listed
    .filter(size)
    .sort((a, b) => size(b) - size(a))
    .slice(0, Math.min(room - 1, most));
}

interface Name {
  feature: number;
  words: string;
  value: number;
}

const widthOf = ({ plot }: Panel, names: Name[]): number =>
  LEADER + Math.max(0, ...names.map(({ words }) => textWidth(plot, words)));

/** Names in a column on one `side` of the pixel x, each led to its own height there. */
function paintNames(panel: Panel, names: Name[], x: number, side: number): void {
  const { plot, scene, highlighted } = panel;
  const { left, right, top, bottom } = plot.area;
  const wanted = names.map(({ value }) => plot.y(value));
  const line = plot.palette.fontSize + 1;
  const heights = spread(wanted, line, top + 20, bottom - 7);
  names.forEach(({ feature, words }, i) => {
    const isAside = highlighted !== undefined && feature !== highlighted;
    const hue = isAside ? "muted" : penOf(scene, feature).hue;
    const maxWidth = (side > 0 ? right - x : x - left) - LEADER;
    // Other curves would show between the letters.
    const width = Math.min(textWidth(plot, words), maxWidth) + 4;
    fill(plot, "paper", 0.85, (path) =>
      path.rect(x + (LEADER - 2) * side, heights[i] - line / 2, width * side, line),
    );
    stroke(plot, { hue, width: 0.75 }, (path) => {
      path.moveTo(x + 3 * side, wanted[i]);
      path.lineTo(x + (LEADER - 2) * side, heights[i]);
    });
    text(plot, words, x + LEADER * side, heights[i], {
      ...{ hue, maxWidth, bold: feature === highlighted },
      opening: scene.openings[feature] || undefined,
      align: side > 0 ? "left" : "right",
    });
  });
}

function paintAllNames(panel: Panel, curves: Curves, named: number[], x: number): void {
  const { plot, scene, method } = panel;
  const atCursor = named.map((feature) => ({
    feature,
    words: scene.names[feature] + (curves.suffix?.(feature) ?? ""),
    value: curves.atCursor(feature),
  }));
  // The curves differ most towards least squares, so the names go that way if they have room.
  const { start } = scene.rulers[method];
  const [back, onward] = [start, 1 - start].map((end) => Math.abs(plot.x(end) - x));
  const [towards, width] = [start ? 1 : -1, widthOf(panel, atCursor)];
  paintNames(panel, atCursor, x, back >= Math.min(width, onward) ? towards : -towards);
  if (scene.names.length > FEW || plot.area.bottom - plot.area.top < LOW_PIXELS) return;
  // Curves that have ended before the cursor are named where they start.
  const ended = scene.listed
    .filter((feature) => !named.includes(feature) && curves.along(feature, 0))
    .map((feature) => ({ feature, words: scene.names[feature], value: curves.along(feature, 0) }));
  const hasRoom = back >= width + LEADER + widthOf(panel, ended);
  if (hasRoom) paintNames(panel, ended, plot.x(start), -towards);
}

/** The λ with the least cross-validated error. */
function paintBest({ plot, scene, method }: Panel): void {
  const path = scene.reply[method];
  if (!path.cv || !scene.arrangement.marksBest || scene.isIdle) return;
  const x = plot.x(scene.rulers[method].place(path, path.lambdas.indexOf(path.cv.lambda_min)));
  const { top, right } = plot.area;
  fill(plot, method, 1, (mark) => {
    mark.moveTo(x - 5, top - 3);
    mark.lineTo(x + 5, top - 3);
    mark.lineTo(x, top + 6);
  });
  const words = "cross-validated best";
  const side = x + 9 + textWidth(plot, words) < right ? 1 : -1;
  const align = side > 0 ? "left" : "right";
  text(plot, words, x + 9 * side, top + 2, { hue: method, halo: true, align });
}

export function paintCurves(panel: Panel, curves: Curves): void {
  const { plot, scene, method, stop, highlighted } = panel;
  const isCrowded = scene.names.length > FEW;
  const { shown, reply, arrangement, byPen } = scene;
  const ofRidge = [shown.sample, reply.standardize, arrangement.axis, `${byPen}`];
  plot.layer("curves", method === "ridge" && panel.isMixing ? ofRidge : [scene], () => {
    const crowd: Stroke = { hue: "muted", width: 1, alpha: scene.names.length > 40 ? 0.22 : 0.5 };
    for (const feature of scene.byPen.slice(PENS.length)) trace(panel, curves, feature, crowd);
    for (const feature of scene.byPen.slice(0, PENS.length).reverse()) {
      trace(panel, curves, feature, penOf(scene, feature));
    }
  });
  const named = leading(panel, curves);
  for (const feature of named.filter((each) => scene.byPen.indexOf(each) >= PENS.length)) {
    trace(panel, curves, feature, penOf(scene, feature));
  }
  if (highlighted !== undefined) {
    const { left, right, top, bottom } = plot.area;
    fill(plot, "paper", 0.7, (path) =>
      path.rect(left - 1, top, right - left + 2, bottom - top - 1),
    );
    trace(panel, curves, highlighted, { hue: penOf(scene, highlighted).hue, width: 3 });
    if (!named.includes(highlighted)) named.push(highlighted);
  }
  const place = scene.place(method, stop);
  cursor(plot, place);
  paintBest(panel);
  for (const feature of isCrowded ? named : scene.listed.toReversed()) {
    dot(panel, plot.x(place), curves.atCursor(feature), feature);
  }
  paintAllNames(panel, curves, named, plot.x(place));
}

/** The feature whose curve is within reach of a pixel. */
export function curveAt(
  panel: Panel,
  curves: Curves,
  at: Pixel,
  reach: number,
): number | undefined {
  const { plot, scene, method } = panel;
  const [ruler, fits] = [scene.rulers[method], scene.reply[method]];
  const pixels = Array.from(fits.lambdas, (_, stop) => plot.x(ruler.place(fits, stop)));
  const stop = nearestStop(pixels, at.x);
  let [found, least]: [number | undefined, number] = [undefined, reach];
  for (const feature of scene.listed) {
    const value = curves.along(feature, stop);
    const distance = Math.abs(plot.y(value) - at.y);
    if (value && distance < least) [found, least] = [feature, distance];
  }
  return found;
}
