/** The data itself: area shows weight, colour and shape the group, and a number how many coincide. */
import { extent } from "./domain.ts";
import { dotRadius, MANY, WORTH_KEEPING } from "./dots.ts";
import { whole } from "./format.ts";
import { distance } from "./gestures.ts";
import { type Look, lookOf, MOST_GROUPS, traceShape } from "./groups.ts";
import { fill } from "./lines.ts";
import type { Pixel, Plot } from "./plot.ts";
import { raster } from "./raster.ts";
import { type Cloud, type Stack, stacksOf } from "./stacks.ts";
import { text, textWidth } from "./text.ts";

const UNGROUPED: Look = { hue: "point", shape: [] };
/** As a share of the usual radius. Under weights of 1/x², most points would otherwise be specks. */
const SMALLEST = 0.65;
/** In pixels. The numbers of marks that are nearer together would overlap. */
const ROOM_FOR_A_NUMBER = 9;
const NUMBER = { size: 0.8, align: "center", bold: true } as const;

/** All that is drawn at one place. */
interface Spot extends Pixel {
  radius: number;
  stacks: Stack[];
}

/** The number of points at a place, and where it is written. */
interface Count extends Pixel {
  words: string;
  isInside: boolean;
}

const lookFor = (group?: number): Look => (group === undefined ? UNGROUPED : lookOf(group));

function meanOf(weights: Float64Array): number {
  let mean = 0;
  let count = 0;
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] > 0) mean += (weights[row] - mean) / ++count;
  }
  return mean;
}

export class Scatter {
  /** Undefined in a crowd, which is shaded by its density. */
  private readonly places?: Stack[][];
  private readonly usualRadius: number;
  private readonly usualWeight: number;
  private readonly heaviest: number;
  /** As they were when the marks were last painted. */
  private counts: Count[] = [];

  /** `skip` is a row to leave out, such as the one being dragged. */
  constructor(
    readonly cloud: Cloud,
    readonly skip = -1,
  ) {
    const { xs, weights } = cloud;
    this.places = stacksOf(cloud, skip, MANY);
    // The row in hand counts, so that picking it up resizes no other.
    this.usualRadius = dotRadius(this.places ? this.places.length + Number(skip >= 0) : xs.length);
    this.usualWeight = weights ? meanOf(weights) : 1;
    const stacked = this.places?.flat().map(({ weight }) => weight) ?? [];
    this.heaviest = extent(stacked, weights ?? [1])?.[1] ?? 1;
  }

  /** Whether some marks stand for several points. */
  get hasStacks(): boolean {
    return !!this.places?.some((stacks) => stacks.some(({ count }) => count > 1));
  }

  paint(plot: Plot, { isNumbered = true } = {}): void {
    const { xs, ys } = this.cloud;
    const { places } = this;
    const paint = (): void => {
      if (places) this.paintPlaces(plot, places);
      else this.paintCrowd(plot);
      plot.marks.push({ kind: "dots", xs, ys, radius: this.usualRadius });
    };
    if (xs.length > WORTH_KEEPING) plot.layer("scatter", [this], paint);
    else paint();
    if (!isNumbered) return;
    // Over any lines, and before their labels look for room.
    plot.finishes.unshift(() => {
      for (const { words, x, y, isInside } of this.counts) {
        text(plot, words, x, y + 0.5, {
          ...NUMBER,
          ...(isInside ? { hue: "paper" } : { halo: true }),
        });
      }
    });
  }

  /** One row by itself, wherever it now is. */
  paintRow(plot: Plot, row: number, { x, y }: Pixel): void {
    const look = lookFor(this.cloud.groups?.[row]);
    const radius = Math.max(this.radiusFor(plot, this.cloud.weights?.[row] ?? 1), 3.6);
    fill(plot, look.hue, 1, (path) => traceShape(path, look, x, y, radius));
  }

  /** The size of the mark that a row is part of. */
  radiusOf(plot: Plot, row: number): number {
    const { xs, ys, weights } = this.cloud;
    const place = this.places?.find(([{ x, y }]) => x === xs[row] && y === ys[row]);
    const stacked = row === this.skip ? undefined : place?.map(({ weight }) => weight);
    return this.radiusFor(plot, Math.max(...(stacked ?? [weights?.[row] ?? 1])));
  }

  /** Area is in proportion to weight, on a scale that keeps the heaviest from hiding the rest. */
  private radiusFor({ area }: Plot, weight: number): number {
    const { usualRadius, usualWeight, heaviest } = this;
    const side = Math.min(area.right - area.left, area.bottom - area.top);
    const largest = Math.max(usualRadius, Math.min(4 * usualRadius, side / 24));
    const radius = Math.min(
      usualRadius * Math.sqrt(weight / usualWeight),
      largest * Math.sqrt(weight / heaviest),
    );
    return Math.max(radius, SMALLEST * usualRadius);
  }

  private paintCrowd(plot: Plot): void {
    const { xs, ys, weights, groups } = this.cloud;
    raster(plot, xs, ys, {
      hues: groups ? Array.from({ length: MOST_GROUPS }, (_, k) => lookOf(k).hue) : ["point"],
      groups,
      radius: weights ? (row) => this.radiusFor(plot, weights[row]) : this.usualRadius,
      skip: this.skip,
    });
  }

  private paintPlaces(plot: Plot, places: Stack[][]): void {
    const alpha = places.length > 40 ? 0.68 : 0.85;
    const spots = places.map((stacks) => {
      const spot = { x: plot.x(stacks[0].x), y: plot.y(stacks[0].y), radius: 0, stacks };
      for (const { group, weight } of stacks) {
        const [look, radius] = [lookFor(group), this.radiusFor(plot, weight)];
        fill(plot, look.hue, alpha, (path) => traceShape(path, look, spot.x, spot.y, radius));
        spot.radius = Math.max(spot.radius, radius);
      }
      return spot;
    });
    this.counts = spots.flatMap((spot) => countAt(plot, spot, spots) ?? []);
  }
}

/** On the mark if it fits, or else beside it, where it could be taken for no other's. */
function countAt(plot: Plot, spot: Spot, spots: Spot[]): Count | undefined {
  const { x, y, radius, stacks } = spot;
  const count = stacks.reduce((sum, stack) => sum + stack.count, 0);
  if (count < 2 || distance(spot, plot.clamp(spot)) > 0) return undefined;
  const words = whole(count);
  const half = textWidth(plot, words, NUMBER) / 2;
  if (Math.hypot(half, 4) <= radius) return { words, x, y, isInside: true };
  const beside = x + radius + 2 + half;
  const isUnder = (other: Spot): boolean =>
    Math.abs(other.x - beside) < other.radius + half + 2 &&
    Math.abs(other.y - y) < other.radius + 5;
  const isRival = (other: Spot): boolean =>
    other !== spot && (isUnder(other) || distance(other, spot) < ROOM_FOR_A_NUMBER);
  return spots.some(isRival) ? undefined : { words, x: beside, y, isInside: false };
}
