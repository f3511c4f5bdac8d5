/** Ticks for an axis of days since 1970. A figure that has no such axis need not download them. */
import { utcTicks } from "d3-time";
import { DAY_MS } from "./days.ts";
import type { Domain } from "./domain.ts";
import type { Axis, Tick } from "./scales.ts";

function dateTicks([low, high]: Domain, count: number): Tick[] {
  const dates = utcTicks(new Date(low * DAY_MS), new Date(high * DAY_MS), Math.ceil(count * 0.7));
  const stamps = dates.map((date) => date.toISOString());
  const all = (ending: string): boolean =>
    stamps.every((stamp) => stamp.endsWith(`${ending}.000Z`));
  const day = ["-01-01T00:00:00", "-01T00:00:00", "T00:00:00"].findIndex(all);
  const [from, to] = day >= 0 ? [0, 4 + 3 * day] : [high - low > 1 ? 5 : 11, all(":00") ? 16 : 19];
  return dates.map((date, i) => [+date / DAY_MS, stamps[i].slice(from, to).replace("T", " ")]);
}

export const dateTicksIf = (holdsDates: boolean): Axis["ticks"] =>
  holdsDates ? dateTicks : undefined;
