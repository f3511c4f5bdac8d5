/** Names for marks. They are written last, each in the nearest place where it hides the least. */
import type { Area, Mark, Pixel, Plot } from "./plot.ts";
import { type TextStyle, text, textWidth } from "./text.ts";

export interface LabelStyle extends TextStyle {
  /** How many pixels above its point it would best be. With 0 it is written on its curve. */
  lift?: number;
  /** The curve that it names, along which it may move. */
  along?: [xs: ArrayLike<number>, ys: ArrayLike<number>];
}

/** What hiding each kind of mark costs. Moving a label by a pixel costs 1. */
const COST = { words: 3000, dots: 400, curve: 60 };
/** In pixels. A label squeezed between two points would seem to be theirs. */
const CLEARANCE = { dots: 4, curve: 0 };
/** Of a larger cloud, an even selection is avoided. */
const MOST_DOTS = 300;
const CURVE_SPACING = 6;
const PLACES_ALONG = 16;
/** Along its own curve, any place is nearly as good as another. */
const COST_ALONG = 0.15;

/** A place for a label and what it costs to go there, or an obstacle and what it costs to hide. */
type Box = Area & { cost: number };

const around = ({ x, y }: Pixel, across: number, up: number, cost: number): Box => ({
  left: x - across,
  right: x + across,
  top: y - up,
  bottom: y + up,
  cost,
});

const overlap = (a: Area, b: Area): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function pixelsOf(plot: Plot, xs: ArrayLike<number>, ys: ArrayLike<number>, most: number): Pixel[] {
  const pixels: Pixel[] = [];
  for (let i = 0; i < xs.length; i += Math.ceil(xs.length / most)) {
    pixels.push({ x: plot.x(xs[i]), y: plot.y(ys[i]) });
  }
  return pixels;
}

/** Evenly spaced pixels on the part of a curve that is in sight. */
function traced(plot: Plot, xs: ArrayLike<number>, ys: ArrayLike<number>): Pixel[] {
  const [from, ...corners] = pixelsOf(plot, xs, ys, MOST_DOTS);
  const pixels: Pixel[] = [];
  let last = from;
  for (const to of corners) {
    const dx = to.x - last.x;
    const dy = to.y - last.y;
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length < CURVE_SPACING) continue;
    const steps = Math.min(Math.round(length / CURVE_SPACING), MOST_DOTS);
    for (let k = 1; k <= steps; k++) {
      pixels.push({ x: last.x + (dx * k) / steps, y: last.y + (dy * k) / steps });
    }
    last = to;
  }
  return pixels.filter((pixel) => overlap(around(pixel, 1, 1, 0), plot.area));
}

const known = new WeakMap<Mark, Box[]>();

function obstaclesOf(plot: Plot, mark: Mark): Box[] {
  if (mark.kind === "words") {
    const { left, right, top, bottom } = mark.box;
    return [{ left, right, top, bottom, cost: COST.words }];
  }
  const { kind, xs, ys, radius } = mark;
  const pixels = (): Pixel[] =>
    kind === "dots" ? pixelsOf(plot, xs, ys, MOST_DOTS) : traced(plot, xs, ys);
  const reach = radius + CLEARANCE[kind];
  const obstacles = known.get(mark) ?? pixels().map((at) => around(at, reach, reach, COST[kind]));
  known.set(mark, obstacles);
  return obstacles;
}

/** Where a label could go, inside the axes, from the best place to the worst. */
function placesFor(plot: Plot, at: Pixel, width: number, style: LabelStyle): Box[] {
  const { align = "left", lift = 11, along, size = 1 } = style;
  const { left, right, top, bottom } = plot.area;
  const height = plot.palette.fontSize * size;
  const centre = ({ x, y }: Pixel, side: number, up: number): Pixel => ({
    x: Math.min(Math.max(x + (side * width) / 2, left + width / 2), right - width / 2),
    y: Math.min(Math.max(y - up, top + 8), bottom - 9),
  });
  const side = { left: 1, center: 0, right: -1 }[align];
  const line = (lift < 0 ? -1 : 1) * height;
  const lifts = [lift, -lift, lift + line, -lift - line];
  const onCurve = along ? traced(plot, ...along) : [];
  const every = Math.ceil(onCurve.length / PLACES_ALONG);
  const anchors = [at, ...onCurve.filter((_, i) => i % every === 0)];

  const places: Box[] = [];
  for (const anchor of anchors) {
    const best = centre(anchor, side, lift);
    const moved = COST_ALONG * Math.hypot(anchor.x - at.x, anchor.y - at.y);
    for (const up of lifts) {
      const adrift = 5 * Math.max(Math.abs(up) - Math.abs(lift), 0);
      for (const toSide of [1, 0, -1]) {
        const place = centre(anchor, toSide, up);
        const cost = moved + adrift + Math.hypot(place.x - best.x, place.y - best.y) / 2;
        places.push(around(place, width / 2 + 1, height / 2, cost));
      }
    }
  }
  return places.sort((a, b) => a.cost - b.cost);
}

/** `obstacles` has a list for each mark. */
function clearest(places: Box[], obstacles: Box[][]): Box {
  let [best, least] = [places[0], Infinity];
  for (const place of places) {
    let { cost } = place;
    if (cost >= least) break;
    for (const boxes of obstacles) {
      for (let i = 0; i < boxes.length && cost < least; i++) {
        if (overlap(place, boxes[i])) cost += boxes[i].cost;
      }
    }
    if (cost < least) [best, least] = [place, cost];
  }
  return best;
}

/** A label for a point in the data's units. The style says where it goes if nothing is in the way. */
export function label(plot: Plot, words: string, x: number, y: number, given: LabelStyle): void {
  const style = { halo: true, bold: true, ...given };
  plot.finishes.push(() => {
    const width = Math.min(textWidth(plot, words, style), style.maxWidth ?? plot.width);
    const places = placesFor(plot, { x: plot.x(x), y: plot.y(y) }, width, style);
    const avoided = plot.marks.filter(({ kind }) => kind !== "curve" || style.lift !== 0);
    const { left, top, bottom } = clearest(
      places,
      avoided.map((mark) => obstaclesOf(plot, mark)),
    );
    text(plot, words, left + 1, (top + bottom) / 2, { ...style, align: "left" });
  });
}
