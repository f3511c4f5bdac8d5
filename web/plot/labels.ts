/** Names for marks. They are written last, each in the nearest place where it hides the least. */
import type { Area, Mark, Pixel, Plot } from "./plot.ts";
import { type TextStyle, text, textWidth } from "./text.ts";

export interface LabelStyle extends TextStyle {
  /** How many pixels above its point it would best be. With 0 it is written on its curve. */
  lift?: number;
  /** How many pixels it keeps to one side of its point, if it is not centred on it. */
  aside?: number;
  /** The curve that it names, along which it may move. */
  along?: [xs: ArrayLike<number>, ys: ArrayLike<number>];
}

/** What hiding each kind of mark costs. Moving a label by a pixel costs 1; words outweigh any crowd. */
const COST = { words: 200_000, dots: 400, curve: 60 };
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
type Anchor = Pixel & { cost: number };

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

/** The points that a label could be written beside, from the best to the worst. */
function anchorsFor(plot: Plot, at: Pixel, { along }: LabelStyle): Anchor[] {
  const onCurve = along ? traced(plot, ...along) : [];
  const every = Math.ceil(onCurve.length / PLACES_ALONG);
  return [at, ...onCurve.filter((_, i) => i % every === 0)]
    .map(({ x, y }) => ({ x, y, cost: COST_ALONG * Math.hypot(x - at.x, y - at.y) }))
    .sort((a, b) => a.cost - b.cost);
}

/** Where a label could go beside one of them, inside the axes, from the best place to the worst. */
function placesBeside(plot: Plot, anchor: Anchor, width: number, style: LabelStyle): Box[] {
  const { align = "left", lift = 11, aside = 0, size = 1 } = style;
  const { left, right, top, bottom } = plot.area;
  const height = plot.palette.fontSize * size;
  const { x, y } = anchor;
  const centre = (side: number, up: number): Pixel => ({
    x: Math.min(Math.max(x + side * (width / 2 + aside), left + width / 2), right - width / 2),
    y: Math.min(Math.max(y - up, top + 8), bottom - 9),
  });
  const side = { left: 1, center: 0, right: -1 }[align];
  const line = (lift < 0 ? -1 : 1) * height;
  const best = centre(side, lift);
  const places: Box[] = [];
  for (const up of [lift, -lift, lift + line, -lift - line]) {
    const adrift = 5 * Math.max(Math.abs(up) - Math.abs(lift), 0);
    for (const toSide of [1, 0, -1]) {
      const place = centre(toSide, up);
      const cost = anchor.cost + adrift + Math.hypot(place.x - best.x, place.y - best.y) / 2;
      places.push(around(place, width / 2 + 1, height / 2, cost));
    }
  }
  return places.sort((a, b) => a.cost - b.cost);
}

/** What a place costs with all that it hides. The count stops at `most`. */
function costOf(place: Box, obstacles: Box[][], most: number): number {
  let { cost } = place;
  for (const boxes of obstacles) {
    for (let i = 0; i < boxes.length && cost < most; i++) {
      if (overlap(place, boxes[i])) cost += boxes[i].cost;
    }
  }
  return cost;
}

function clearest(plot: Plot, at: Pixel, width: number, style: LabelStyle): Box | undefined {
  const obstacles = plot.marks
    .filter(({ kind }) => kind !== "curve" || style.lift !== 0)
    .map((mark) => obstaclesOf(plot, mark));
  let best: Box | undefined;
  let least = Infinity;
  for (const anchor of anchorsFor(plot, at, style)) {
    if (anchor.cost >= least) break;
    for (const place of placesBeside(plot, anchor, width, style)) {
      const cost = costOf(place, obstacles, least);
      if (cost < least) [best, least] = [place, cost];
    }
  }
  return best;
}

/** A label for a point in the data's units. The style says where it goes if nothing is in the way. */
export function label(plot: Plot, words: string, x: number, y: number, given: LabelStyle): void {
  const style = { halo: true, bold: true, ...given };
  plot.finishes.push(() => {
    const width = Math.min(textWidth(plot, words, style), style.maxWidth ?? plot.width);
    const place = clearest(plot, { x: plot.x(x), y: plot.y(y) }, width, style);
    if (!place) return;
    text(plot, words, place.left + 1, (place.top + place.bottom) / 2, { ...style, align: "left" });
  });
}
