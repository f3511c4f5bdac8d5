/** Predictions and their intervals, in the terms of the column that they are of. */
import type { Scale } from "../../data/replies/studio/predict.ts";
import type { Column } from "../../data/table.ts";
import { DASH, digits } from "../../plot/format.ts";
import { valueText } from "../state/work.ts";

type Value = number | null;

export function predictedText(kind: Scale["kind"], value: Value): string {
  if (value === null || Number.isNaN(value)) return DASH;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  return kind === "number" ? digits(value, 5) : valueText({ kind } as Column, value);
}

export function intervalText(kind: Scale["kind"], [low, high]: Value[]): string {
  if (low === null || Number.isNaN(low)) return DASH;
  return `${predictedText(kind, low)} to ${predictedText(kind, high)}`;
}

export const middleOf = (scale: Scale): string => (scale.is_turned_back ? "median" : "mean");
