/** Each sample's plane as a point: one slope against the other. */
import type { PlaneReply } from "../../data/replies/plane.ts";
import { axes } from "../../plot/axes.ts";
import { extent, padded } from "../../plot/domain.ts";
import { disc, dots, ring } from "../../plot/dots.ts";
import { label } from "../../plot/labels.ts";
import type { Plot } from "../../plot/plot.ts";
import { text } from "../../plot/text.ts";

export function paintSlopes(plot: Plot, reply: PlaneReply, shown: number): void {
  const [plain, fitted] = [reply.least_squares.slopes, reply.fitted.slopes];
  const truth = reply.truth?.coef;
  // With 0 in sight, the wobble can be judged against the slopes, and ridge's pull has an aim.
  const [x, y] = reply.names.map((name, j) => ({
    domain: padded(extent(plain[j], fitted[j], [0, truth?.[j] ?? 0])),
    label: `slope of ${name}`,
  }));
  axes(plot, { x, y });
  const [across, up] = [fitted[0][shown], fitted[1][shown]];
  const highest = plain[1].indexOf(Math.max(...plain[1]));
  dots(plot, plain[0], plain[1], { hue: "fit", radius: 3.5 });
  label(plot, "least squares", plain[0][highest], plain[1][highest], { hue: "fit" });
  if (reply.lam) {
    for (const [k, at] of fitted[0].entries()) ring(plot, at, fitted[1][k], 3, "ridge");
    label(plot, "ridge", across, up, { hue: "ridge", align: "right", lift: -16 });
  }
  disc(plot, across, up, 9, reply.lam ? "ridge" : "fit", 0.25);
  if (!truth) return;
  const cross = { hue: "ink", align: "center", size: 1.8, bold: true, halo: true } as const;
  text(plot, "+", plot.x(truth[0]), plot.y(truth[1]), cross);
  label(plot, "truth", truth[0], truth[1], { hue: "ink", lift: 16 });
}

export function slopesCaption({ levels, truth, lam }: PlaneReply): string {
  const count = levels.length;
  const samples = truth
    ? `Each dot is the plane of one of ${count} samples, and the one on show has a halo.`
    : `The dot with a halo is the data’s plane. The other ${count - 1} are from samples simulated about its least-squares plane.`;
  const lesson = lam
    ? "Ridge draws the cloud together, which is less wobble, but moves its centre, which is bias."
    : "Where the predictors are correlated, the cloud is long and thin: one slope’s error makes up for the other’s.";
  return `${samples} ${lesson}`;
}
