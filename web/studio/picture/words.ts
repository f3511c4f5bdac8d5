/** A picture of a model in words: what to notice, and how to read it. */
import type { Line } from "../../data/replies/studio/picture.ts";
import { digits, plural, whole } from "../../plot/format.ts";
import { MOST_GROUPS } from "../../plot/groups.ts";
import { listed } from "../controls/long-lists.ts";
import type { Scene } from "./scene.ts";

/** As many as the table of coefficients has, so that the two read alike. */
const DIGITS = 5;

export const titleOf = ({ reply: { x, y, is_added } }: Scene): string =>
  is_added ? `What ${x.name} adds to the model of ${y.name}` : `${y.name} against ${x.name}`;

const slopesDiffer = ({ reply }: Scene): boolean =>
  reply.slope_of !== undefined && reply.interacts_with.includes(reply.by ?? "");

export function lineName(scene: Scene, group: number): string {
  const { slope } = scene.reply.lines[group];
  const name = scene.groupName(group);
  return slopesDiffer(scene) && slope != null ? `${name} (slope ${digits(slope, 3)})` : name;
}

/** What a slope is measured in, wherever the axes do not show it. */
function unitsText({ unit, reply: { fitted_as } }: Scene): string {
  return (unit ? ` per ${unit}` : "") + (fitted_as ? ` on the scale of ${fitted_as}` : "");
}

export function finding(scene: Scene, isBesideTable = true): string {
  const { x, by, lines, slope_of, interacts_with, is_added, held_count } = scene.reply;
  const slope = lines.find((line) => line.slope != null)?.slope;
  const hidden = interacts_with.filter((name) => name !== by);
  const elsewhere = hidden.length ? ` That changes with ${listed(hidden)}, held here.` : "";
  if (is_added) {
    return `With what the other terms explain taken from both, the slope is ${digits(slope, DIGITS)}: the coefficient of ${x.name}.`;
  }
  if (by !== undefined && interacts_with.includes(by)) {
    const what = slope_of ? `slope of ${slope_of}` : `effect of ${x.name}`;
    const units = slope_of && unitsText(scene) ? ` Slopes are${unitsText(scene)}.` : "";
    return `The model lets the ${what} depend on ${by}.${units}${elsewhere}`;
  }
  const others = held_count ? "With the others held, t" : "T";
  if (scene.hasCategories)
    return `${others}he model gives each ${x.name} the value at its bar.${elsewhere}`;
  if (slope == null) return `${others}he model follows this curve in ${x.name}.${elsewhere}`;
  if (slope === 0)
    return `The model does not change with ${x.name} here: its slope is 0.${elsewhere}`;
  const within = by === undefined ? "" : ` for each value of ${by}`;
  const tabled = isBesideTable && !hidden.length ? ", as in the table" : "";
  return `${others}he slope of ${slope_of} is ${digits(slope, DIGITS)}${unitsText(scene)}${within}${tabled}.${elsewhere}`;
}

function heldText(scene: Scene): string {
  const { held, held_count } = scene.reply;
  const named = held.map(([name, value]) => `${name} = ${scene.valueName(name, value)}`);
  const rest = held_count - held.length;
  const all = rest ? [...named, `and ${whole(rest)} more at their medians or baselines`] : named;
  return `Held: ${all.join(", ")}.`;
}

/** Why the points are not the data as they stand. */
function adjustmentText({ reply: { held_count, is_rounded, by } }: Scene): string {
  const values = [held_count && "the held values", is_rounded && `the nearest line’s ${by}`];
  return `Each point is adjusted to ${values.filter(Boolean).join(" and ")}, and keeps its residual.`;
}

function bandText(scene: Scene, lines: Line[]): string | false {
  if (!lines.some(({ band }) => band)) return false;
  if (scene.reply.is_added) return "The band is the slope’s 95% interval.";
  return "Shading is the 95% interval of the fit.";
}

export function reading(scene: Scene): string {
  const { by, lines, weights, held_count, is_rounded } = scene.reply;
  const sentences = [
    lines.length > MOST_GROUPS &&
      `There is a line for each of ${plural(lines.length, "value")} of ${by}.`,
    held_count && heldText(scene),
    (held_count || is_rounded) && adjustmentText(scene),
    bandText(scene, lines),
    weights
      ? "Larger points weigh more."
      : scene.scatter.hasStacks && "Larger points are several rows.",
  ];
  return sentences.filter(Boolean).join(" ");
}
