/** A picture of a model laid out for drawing: its axes, and a place for every point and line. */
import type { PictureReply, Axis as Scaled } from "../../data/replies/studio/picture.ts";
import type { Column } from "../../data/table.ts";
import { dateTicksIf } from "../../plot/date-ticks.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import { short } from "../../plot/format.ts";
import { type Look, lookOf, MOST_GROUPS } from "../../plot/groups.ts";
import { type Axis, plotted, type Tick, unplotted } from "../../plot/scales.ts";
import { Scatter } from "../../plot/scatter.ts";
import { valueText } from "../state/work.ts";

/** Names of categories with more letters than this in all are listed down the side. */
const MOST_LETTERS_ACROSS = 32;
const LONGEST_NAME = 20;
const MOST_NAMES_DOWN = 24;
/** The share of a category's room that its groups take, and of a group's that its points take. */
const [GROUPS_SHARE, POINTS_SHARE] = [0.8, 0.6];
/** Lines and bands may stretch the axis beyond the points by this share of their range. */
const MOST_OVERSHOOT = 0.3;
const UNITS: Record<string, string> = { date: "day", time: "hour" };
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export class Scene {
  readonly x: Axis;
  readonly y: Axis;
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly scatter: Scatter;
  readonly hasCategories: boolean;
  /** Whether the categories run down the side, and the response across. */
  readonly isTurned: boolean;
  /** The room that each group has within a category. */
  readonly slot: number;

  constructor(
    readonly reply: PictureReply,
    private readonly columns: Column[],
  ) {
    const { x, y, ys, lines, levels, weights, groups, is_added } = reply;
    const names = levels.map((level) => cut(this.valueName(x.name, level)));
    this.hasCategories = x.scale === "category";
    this.isTurned = names.join(" ").length > MOST_LETTERS_ACROSS;
    this.slot = GROUPS_SHARE / Math.max(lines.length, 1.6);

    const xs = this.hasCategories ? this.spreadOut() : reply.xs;
    const heights = lines.flatMap((line) => [line.y, ...(line.band ?? [])]);
    const along = this.hasCategories ? this.categoryAxis(names) : axisOf(x, xs, []);
    const response = axisOf(y, ys, heights);
    if (is_added)
      for (const axis of [along, response]) axis.label += ", less what the others explain";
    else if (reply.held_count) response.label += ", with the others held";
    else if (reply.is_rounded) response.label += `, at the nearest line’s ${reply.by}`;
    [this.x, this.y] = this.turned(along, response);
    [this.xs, this.ys] = this.turned(xs, ys);
    const looks = lines.length > MOST_GROUPS ? groups?.map((k) => k % MOST_GROUPS) : groups;
    this.scatter = new Scatter({ xs: this.xs, ys: this.ys, weights, groups: looks });
  }

  /** Something of the predictor's and something of the response's, as across and up. */
  turned<Part>(along: Part, response: Part): [across: Part, up: Part] {
    return this.isTurned ? [response, along] : [along, response];
  }

  /** Where a group stands within a category. */
  placeOf(category: number, group: number): number {
    return category + this.slot * (group - (this.reply.lines.length - 1) / 2);
  }

  lookOf(group: number): Look {
    return this.reply.by === undefined ? { hue: "fit", shape: [] } : lookOf(group % MOST_GROUPS);
  }

  groupName(group: number): string {
    const { by = "", lines } = this.reply;
    return this.valueName(by, lines[group].value);
  }

  /** What a slope along the plotted column is per, if that is not a plain number. */
  get unit(): string | undefined {
    const kind = this.columns.find(({ name }) => name === this.reply.slope_of)?.kind;
    return UNITS[kind ?? "number"];
  }

  valueName(name: string, value: number): string {
    const column = this.columns.find((column) => column.name === name);
    const isFraction = column?.kind === "number" && !Number.isInteger(value);
    return !column || isFraction ? short(value, 5) : valueText(column, value);
  }

  /** Points of one category are spread evenly over its width, always in the same way. */
  private spreadOut(): Float64Array {
    const { xs, groups } = this.reply;
    const jitter = (row: number): number => ((row * GOLDEN_RATIO) % 1) - 0.5;
    return xs.map(
      (x, row) => this.placeOf(x, groups?.[row] ?? 0) + POINTS_SHARE * this.slot * jitter(row),
    );
  }

  private categoryAxis(names: string[]): Axis {
    const ends: Domain = [-0.5, names.length - 0.5];
    const every = Math.ceil(names.length / MOST_NAMES_DOWN);
    return {
      label: this.reply.x.name,
      domain: this.isTurned ? [ends[1], ends[0]] : ends,
      ticks: names.map((name, at): Tick => [at, name]).filter(([at]) => at % every === 0),
      hasCategories: true,
    };
  }
}

function cut(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

function axisOf({ name, scale }: Scaled, points: Float64Array, lines: Float64Array[]): Axis {
  const axis = {
    label: scale === "log" ? `${name} (log scale)` : name,
    log: scale === "log",
    ticks: dateTicksIf(scale === "date"),
  };
  const even = (ends?: Domain): Domain =>
    (ends ?? [1, 1]).map((end) => plotted(axis, end)) as Domain;
  const ofPoints = extent(points);
  const [least, most] = padded(even(ofPoints), MOST_OVERSHOOT);
  const [low, high] = even(extent(ofPoints ?? [], ...lines));
  const domain = padded([Math.max(low, least), Math.min(high, most)], 0.04);
  return { ...axis, domain: domain.map((end) => unplotted(axis, end)) as Domain };
}
