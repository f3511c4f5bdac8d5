/** The points of a scatter, with those that coincide taken together. */

/** Rows with a missing x or y are passed over. */
export interface Cloud {
  xs: Float64Array;
  ys: Float64Array;
  weights?: Float64Array;
  /** Each row's group, counted from 0. */
  groups?: Int32Array;
}

/** The points of one group at one place. */
export interface Stack {
  x: number;
  y: number;
  group?: number;
  count: number;
  /** Their total weight, which with no weights is their number. */
  weight: number;
}

/** The stacks at each place that has any, unless there are more than `most` places. */
export function stacksOf(
  { xs, ys, weights, groups }: Cloud,
  skip: number,
  most: number,
): Stack[][] | undefined {
  const byX = new Map<number, Map<number, Stack[]>>();
  const places: Stack[][] = [];
  for (let row = 0; row < xs.length && places.length <= most; row++) {
    const [x, y, group] = [xs[row], ys[row], groups?.[row]];
    if (row === skip || Number.isNaN(x + y)) continue;
    const byY = byX.get(x) ?? new Map<number, Stack[]>();
    const place = byY.get(y) ?? [];
    if (!place.length) {
      byX.set(x, byY.set(y, place));
      places.push(place);
    }
    let stack = place.find((other) => other.group === group);
    if (!stack) {
      stack = { x, y, group, count: 0, weight: 0 };
      place.push(stack);
    }
    stack.count++;
    stack.weight += weights?.[row] ?? 1;
  }
  return places.length <= most ? places : undefined;
}
