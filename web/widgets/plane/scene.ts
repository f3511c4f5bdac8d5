/** A reply as places in the box: all of the picture that does not depend on where it is seen from. */
import type { PlaneReply } from "../../data/replies/plane.ts";
import { dateTicksIf } from "../../plot/date-ticks.ts";
import { type Domain, padded } from "../../plot/domain.ts";
import type { Hue } from "../../plot/palette.ts";
import { type Axis, scaleOf } from "../../plot/scales.ts";
import { responsesOf, slopesOf } from "./result.ts";

/** A plane in the box: its height in the middle, and its rise for a step of 1 along each side. */
export interface Sheet {
  middle: number;
  alongA: number;
  alongB: number;
}

export interface Scene {
  axes: Axis[];
  /** Each point's place, and its row of the table. */
  a: Float64Array;
  b: Float64Array;
  up: Float64Array;
  rows: Int32Array;
  fitted: Sheet;
  others: Sheet[];
  /** Least squares' or ridge's. */
  hue: Hue;
}

export const heightOf = ({ middle, alongA, alongB }: Sheet, a: number, b: number): number =>
  middle + alongA * a + alongB * b;

export function sceneOf(
  reply: PlaneReply,
  shown: number,
  holdsDates: (name: string) => boolean,
): Scene {
  const { points, centre, fitted } = reply;
  const axes = [...reply.names, reply.response].map((label, j) => ({
    label,
    domain: padded(reply.ends[j] as Domain, 0.03),
    ticks: dateTicksIf(holdsDates(label)),
  }));
  const scales = axes.map((axis) => scaleOf(axis, [-1, 1]));
  const spans = axes.map(({ domain: [low, high] }) => high - low);
  const sheets = Array.from(reply.levels, (level, k): Sheet => {
    const [alongA, alongB] = slopesOf(fitted, k).map((slope, j) => (slope * spans[j]) / spans[2]);
    const middle = scales[2](level) - alongA * scales[0](centre[0]) - alongB * scales[1](centre[1]);
    return { middle, alongA, alongB };
  });
  const [a, b, up] = [...points.predictors, responsesOf(reply, shown)].map((values, j) =>
    values.map((value) => scales[j](value)),
  );
  return {
    ...{ axes, a, b, up, rows: points.rows },
    fitted: sheets[shown],
    others: sheets.filter((_, k) => k !== shown),
    hue: reply.lam ? "ridge" : "fit",
  };
}
