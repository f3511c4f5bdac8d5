/** Reading the sampling view's reply. */
import type { Bootstrapped, Shuffled, Simulated } from "../../data/replies/sampling.ts";
import type { Straight } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";

export type SamplingReply = Simulated | Shuffled | Bootstrapped;
export type Mode = SamplingReply["mode"];

export const THOUSAND = 1000;

/** The colours of an ordinary draw, and of one that is counted. */
export const HUES: Record<Mode, [usual: Hue, marked: Hue]> = {
  simulate: ["fit", "residual"],
  shuffle: ["truth", "residual"],
  bootstrap: ["fit", "truth"],
};

export const lineOf = ({ centre, heights, slopes }: SamplingReply, draw: number): Straight => ({
  x: centre,
  y: heights[draw],
  slope: slopes[draw],
});
