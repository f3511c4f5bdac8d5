/** Axes as data: their scales and ticks. */
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import { utcTicks } from "d3-time";
import { DAY_MS } from "./days.ts";
import type { Domain } from "./domain.ts";
import { short } from "./format.ts";

export type Scale = ScaleContinuousNumeric<number, number>;
export type Tick = [value: number, text: string];

export interface Axis {
  domain: Domain;
  label?: string;
  log?: boolean;
  /** The values are days since 1970. */
  dates?: boolean;
  /** Ticks of one's own, in place of round ones. */
  ticks?: Tick[];
}

export const scaleOf = ({ domain, log }: Axis, range: Domain): Scale =>
  log ? scaleLog(domain, range) : scaleLinear(domain, range);

export const dateText = (days: number): string =>
  new Date(days * DAY_MS)
    .toJSON()
    ?.replace(/T00:00.*|:\d\d\..*/, "")
    .replace("T", " ") ?? short(days);

function dateTicks([low, high]: Domain, count: number): Tick[] {
  const dates = utcTicks(new Date(low * DAY_MS), new Date(high * DAY_MS), Math.ceil(count * 0.7));
  const stamps = dates.map((date) => date.toISOString());
  const all = (ending: string): boolean =>
    stamps.every((stamp) => stamp.endsWith(`${ending}.000Z`));
  const day = ["-01-01T00:00:00", "-01T00:00:00", "T00:00:00"].findIndex(all);
  const [from, to] = day >= 0 ? [0, 4 + 3 * day] : [high - low > 1 ? 5 : 11, all(":00") ? 16 : 19];
  return dates.map((date, i) => [+date / DAY_MS, stamps[i].slice(from, to).replace("T", " ")]);
}

function logTicks([low, high]: Domain, count: number): Tick[] {
  const [first, last] = [Math.ceil(Math.log10(low) - 1e-9), Math.floor(Math.log10(high) + 1e-9)];
  const every = Math.ceil((last - first + 1) / count);
  return Array.from({ length: last - first + 1 }, (_, i) => first + i)
    .filter((power) => power % every === 0)
    .map((power) => [10 ** power, Math.abs(power) < 4 ? short(10 ** power) : powerOfTen(power)]);
}

const powerOfTen = (power: number): string =>
  `10${[...String(power)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+sign] ?? "⁻").join("")}`;

/** About `count` round ticks, each with the digits that tell it from its neighbours. */
export function ticksOf(axis: Axis, count: number): Tick[] {
  const [low, high] = axis.domain;
  if (axis.ticks) return axis.ticks;
  if (axis.dates) return dateTicks(axis.domain, count);
  if (axis.log && high / low > 50) return logTicks(axis.domain, count);
  const values =
    axis.log && high / low > 6
      ? scaleLog(axis.domain, [0, 1])
          .ticks()
          .filter((value) => /^[125]e/.test(value.toExponential(0)))
      : scaleLinear(axis.domain, [0, 1]).ticks(count);
  const largest = Math.max(Math.abs(low), Math.abs(high));
  const needed = Math.ceil(Math.log10(largest / ((high - low) / count))) + 2;
  const isYears = low > 1000 && high < 3000;
  return values.map((value) => {
    const text = short(value, Math.min(17, Math.max(3, needed)));
    return [value, isYears ? text.replace(",", "") : text];
  });
}
