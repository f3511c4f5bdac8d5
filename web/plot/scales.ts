/** Axes as data: their scales and ticks. */
import { ticks } from "d3-array";
import { utcTicks } from "d3-time";
import { DAY_MS } from "./days.ts";
import { along, type Domain } from "./domain.ts";
import { short } from "./format.ts";

/** From the data's units to pixels. */
export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
  domain(): Domain;
  range(): Domain;
}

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

const shareOf = ([from, to]: Domain, value: number): number =>
  from === to ? 0.5 : (value - from) / (to - from);

/** d3's scales would bring its colour spaces too, a tenth of all that a preview downloads. */
export function scaleOf({ domain, log }: Axis, range: Domain): Scale {
  const [forth, back] = log ? [Math.log, Math.exp] : [Number, Number];
  const ends: Domain = [forth(domain[0]), forth(domain[1])];
  return Object.assign((value: number) => along(range, shareOf(ends, forth(value))), {
    invert: (pixel: number) => back(along(ends, shareOf(range, pixel))),
    domain: () => domain,
    range: () => range,
  });
}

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

/** 1, 2 and 5 times each power of ten, for a log axis of less than two decades. */
function oneTwoFive([low, high]: Domain): number[] {
  const first = Math.floor(Math.log10(low));
  return [first, first + 1, first + 2]
    .flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)))
    .filter((value) => value >= low && value <= high);
}

const powerOfTen = (power: number): string =>
  `10${[...String(power)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+sign] ?? "⁻").join("")}`;

/** About `count` round ticks, each with the digits that tell it from its neighbours. */
export function ticksOf(axis: Axis, count: number): Tick[] {
  const [low, high] = axis.domain;
  if (axis.ticks) return axis.ticks;
  if (axis.dates) return dateTicks(axis.domain, count);
  if (axis.log && high / low > 50) return logTicks(axis.domain, count);
  const values = axis.log && high / low > 6 ? oneTwoFive(axis.domain) : ticks(low, high, count);
  const largest = Math.max(Math.abs(low), Math.abs(high));
  const needed = Math.ceil(Math.log10(largest / ((high - low) / count))) + 2;
  const isYears = low > 1000 && high < 3000;
  return values.map((value) => {
    const text = short(value, Math.min(17, Math.max(3, needed)));
    return [value, isYears ? text.replace(",", "") : text];
  });
}
