/** How the groups in a scatter are told apart: by colour and by shape, so that either will do. */
import { GROUP_HUES, type Hue } from "./palette.ts";

export interface Look {
  hue: Hue;
  /** Its corners, for a mark as large as a disc of radius 1. With none, it is that disc. */
  shape: Corner[];
}

/** This many can be told apart. */
export const MOST_GROUPS = 12;

type Corner = [x: number, y: number];

/** Corners evenly spaced round the centre, at these distances. `turn` is a share of one step. */
const around = (distances: number[], turn = 0): Corner[] =>
  distances.map((distance, k) => {
    const angle = (2 * Math.PI * (k + turn)) / distances.length;
    return [distance * Math.sin(angle), -distance * Math.cos(angle)];
  });

const SHAPES: Record<string, Corner[]> = {
  disc: [],
  triangle: around(Array(3).fill(1.5)),
  square: around(Array(4).fill(1.25), 0.5),
  diamond: around([1.5, 1.05, 1.5, 1.05]),
  wedge: around(Array(3).fill(1.5), 0.5),
  star: around(Array(5).fill([1.6, 0.7]).flat()),
};

/** The look of a group, counted from 0. Once the colours run out they come round with other shapes. */
export function lookOf(group: number): Look {
  const shapes = Object.values(SHAPES);
  const round = Math.floor(group / GROUP_HUES.length);
  return {
    hue: GROUP_HUES[group % GROUP_HUES.length],
    shape: shapes[(group + round) % shapes.length],
  };
}

/** Add a mark to a path, at a pixel, with the area of a disc of this radius. */
export function traceShape(
  path: CanvasPath,
  { shape }: Look,
  x: number,
  y: number,
  radius: number,
): void {
  if (!shape.length) path.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [dx, dy] of shape) path.lineTo(x + radius * dx, y + radius * dy);
  path.closePath();
}

/** The same mark as the `d` of an SVG path, round the origin, for a key. */
export function shapePath({ shape }: Look, radius: number): string {
  if (!shape.length) return `M0 ${radius}a${radius} ${radius} 0 1 0 -.01 0Z`;
  return `M${shape.map((corner) => corner.map((part) => (part * radius).toFixed(2))).join(" ")}Z`;
}
