/**
 * A box seen from any side. Places in it run from −1 to 1 along each axis. The projection is
 * parallel, so that upright lines stay upright, and residuals can be compared wherever they are.
 */
import type { Area, Pixel } from "../../plot/plot.ts";

/** Along the first predictor, along the second, and up. */
export type Place = [a: number, b: number, up: number];

/** In degrees. */
export interface Angles {
  turn: number;
  tilt: number;
}

export const OPENING: Angles = { turn: 28, tilt: 20 };

const DEGREES_PER_PIXEL = 0.5;
/** The box's height as a share of its side, where the room allows that and no more. */
const USUAL_HEIGHT = 0.75;
/** Seen from the side, a wide plot stretches the box by up to this share. */
const STRETCH = 0.5;

/** The view after a drag, in which the near side follows the pointer. */
export function dragged(from: Angles, by: Pixel): Angles {
  const turn = from.turn + DEGREES_PER_PIXEL * by.x;
  const tilt = Math.min(Math.max(from.tilt + DEGREES_PER_PIXEL * by.y, 0), 90);
  const tenths = (degrees: number): number => Math.round(10 * degrees) / 10;
  return { turn: tenths(turn - 360 * Math.round(turn / 360)), tilt: tenths(tilt) };
}

export class Camera {
  /** The pixels that a step of 1 upwards takes. */
  readonly rise: number;
  private readonly centre: Pixel;
  private readonly across: number;
  private readonly deep: number;
  private readonly turn: { sin: number; cos: number };
  private readonly tilt: { sin: number; cos: number };

  /** The box fits the area at any turn, so turning does not change its size. */
  constructor({ turn, tilt }: Angles, { left, right, top, bottom }: Area) {
    [this.turn, this.tilt] = [turn, tilt].map((degrees) => {
      const radians = (degrees * Math.PI) / 180;
      return { sin: Math.sin(radians), cos: Math.cos(radians) };
    });
    const { sin, cos } = this.tilt;
    const [halfWidth, halfHeight] = [(right - left) / 2, (bottom - top) / 2];
    const widest = halfWidth / Math.SQRT2;
    const unit = Math.min(widest, halfHeight / (Math.SQRT2 * sin + USUAL_HEIGHT * cos));
    this.centre = { x: left + halfWidth, y: top + halfHeight };
    this.across = Math.min(widest, unit * (1 + STRETCH * cos));
    this.deep = unit * sin;
    this.rise = Math.min(halfHeight - Math.SQRT2 * this.deep, 1.4 * unit * cos);
  }

  /** How far behind the middle of the floor a spot on it is, from −√2 to √2. */
  depth(a: number, b: number): number {
    return a * this.turn.sin + b * this.turn.cos;
  }

  pixel(a: number, b: number, up: number): Pixel {
    return {
      x: this.centre.x + this.across * (a * this.turn.cos - b * this.turn.sin),
      y: this.centre.y - this.deep * this.depth(a, b) - this.rise * up,
    };
  }

  /** Whether the eye is above a plane with these slopes, and so sees its upper face. */
  seesTopOf(alongA: number, alongB: number): boolean {
    return this.deep + this.rise * this.depth(alongA, alongB) >= 0;
  }
}

/** The part of a flat polygon that is between the floor and the top of the box. */
export function insideBox(corners: Place[]): Place[] {
  return cutAt(cutAt(corners, 1), -1);
}

function cutAt(corners: Place[], limit: 1 | -1): Place[] {
  const isIn = (place: Place): boolean => place[2] * limit <= 1;
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const kept = isIn(from) ? [from] : [];
    if (isIn(from) === isIn(to)) return kept;
    const share = (limit - from[2]) / (to[2] - from[2]);
    const along = (axis: number): number => from[axis] + share * (to[axis] - from[axis]);
    return [...kept, [along(0), along(1), limit] as Place];
  });
}
