/** The reader's line over the right one. */

import type { CaseReport, Picture } from "../../data/replies/practice/grade.ts";
import { axes } from "../../plot/axes.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import { dots } from "../../plot/dots.ts";
import { curve, DASHED } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { spread, text, textWidth } from "../../plot/text.ts";

const yoursIn = ({ actual }: Picture): number[] => actual?.map((y) => y ?? Number.NaN) ?? [];

/** Room for the reader's line too, unless that would flatten the right one. */
function heights(picture: Picture): Domain {
  const [low, high] = padded(extent(picture.points.y, picture.expected));
  const reach = 2 * (high - low);
  const near = yoursIn(picture).map((y) => Math.min(Math.max(y, low - reach), high + reach));
  const [least, most] = extent(picture.points.y, picture.expected, near) ?? [low, high];
  // Rounding errors in a level line must not be magnified to fill the plot.
  return most - least > 1e-5 * (high - low) ? padded([least, most], 0.1) : [low, high];
}

export function paint(plot: Plot, { picture }: CaseReport): void {
  const { points, x, expected } = picture;
  const yours = yoursIn(picture);
  axes(plot, {
    x: { domain: padded(extent(x), 0.04), label: picture.xLabel },
    y: { domain: heights(picture), label: picture.yLabel },
    right: textWidth(plot, "expected", { bold: true }) + 6,
  });
  plot.clipped(() => {
    dots(plot, points.x, points.y, { radius: points.x.length > 8 ? 3 : 4 });
    // Wide and faint, so that the dashes show through where the two agree.
    curve(plot, x, yours, { hue: "yours", width: 6, alpha: 0.3 });
    curve(plot, x, expected, { hue: "truth", dash: DASHED });
    curve(plot, x, yours, { hue: "yours", width: 1.25 });
  });
  const { top, bottom, right } = plot.area;
  const ends = [expected.at(-1), yours.at(-1)].filter((y): y is number => Number.isFinite(y));
  const wanted = ends.map((y) => plot.clamp({ x: right, y: plot.y(y) }).y);
  spread(wanted, plot.palette.fontSize + 2, top, bottom - 6).forEach((y, i) => {
    text(plot, i ? "yours" : "expected", right + 3, y, { hue: i ? "yours" : "truth", bold: true });
  });
}

export function describe({ title, picture, agrees }: CaseReport): string {
  const yours = agrees?.every(Boolean) ? "Yours lies on it." : "Yours differs from it.";
  return `${title}: the expected line of ${picture.yLabel} against ${picture.xLabel}. ${picture.actual ? yours : "There is no line of yours to draw."}`;
}
