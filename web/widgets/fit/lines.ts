/** The fitted lines of a reply, each with the name and the look that it has in the plot and the table. */
import type { FitReply } from "../../data/replies/fit.ts";
import { type Look, lookOf } from "../../plot/groups.ts";
import type { Straight, Stroke } from "../../plot/lines.ts";

type Numbers = Partial<Pick<FitReply, "n" | "through" | "slope" | "intercept" | "r" | "r2">>;

export type RobustMethod = NonNullable<FitReply["robust"]>[number]["method"];

export interface FittedLine {
  name: string;
  numbers: Numbers;
  style: Stroke;
  /** A group's line has the mark of its points, and is drawn only as far as they go. */
  look?: Look;
  span?: number[];
}

export const ROBUST: Record<RobustMethod, { name: string; style: Stroke }> = {
  "least-absolute": { name: "least absolute", style: { hue: "robust", dash: [2, 3] } },
  huber: { name: "Huber", style: { hue: "robust" } },
};

export const straightOf = ({ through, slope }: Numbers): Straight | undefined =>
  through && slope != null ? { ...through, slope } : undefined;

/** Least squares on all the points comes first. `groupNames` are in the order of their looks. */
export function linesOf(reply: FitReply, column = "", groupNames: string[] = []): FittedLine[] {
  const { groups = [], robust = [] } = reply;
  const ofGroups = groupNames.flatMap((name, place) => {
    const group = groups.find((each) => each.name === name);
    const look = lookOf(place);
    const style = { hue: look.hue, width: 2.5 };
    // A bare number on the plot would be taken for a count of points.
    const title = Number.isNaN(Number(name)) ? name : `${column} = ${name}`;
    return group ? [{ name: title, numbers: group, style, look, span: group.x_range }] : [];
  });
  const name = ofGroups.length ? "all together" : "least squares";
  return [
    { name, numbers: reply, style: { hue: "fit", width: 2.5 } },
    ...ofGroups,
    ...robust.map((line) => ({ ...ROBUST[line.method], numbers: line })),
  ];
}
