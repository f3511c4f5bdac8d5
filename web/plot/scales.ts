/** Axes as data: their scales and ticks. */
import { ticks } from "d3-array";
import { DAY_MS } from "./days.ts";
import { along, type Domain } from "./domain.ts";
import { inOneNotation, short } from "./format.ts";

/** From the data's units to pixels. */
export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
  domain(): Domain;
  range(): Domain;
  log?: boolean;
}

export type Tick = [value: number, text: string];

export interface Axis {
  domain: Domain;
  label?: string;
  log?: boolean;
  /** Its ticks are names, which have no direction and no grid. */
  hasCategories?: boolean;
  /** Ticks of one's own in place of round ones, or a way to make about `count` of them. */
  ticks?: Tick[] | ((domain: Domain, count: number) => Tick[]);
}

const shareOf = ([from, to]: Domain, value: number): number =>
  from === to ? 0.5 : (value - from) / (to - from);

/** d3's scales would bring its colour spaces too, a tenth of all that a preview downloads. */
export function scaleOf({ domain, log }: Axis, range: Domain): Scale {
  const [forth, back] = log ? [Math.log, Math.exp] : [Number, Number];
  const ends: Domain = [forth(domain[0]), forth(domain[1])];
  // It runs for every mark, so it unpacks nothing.
  const [[from, to], [start, end]] = [ends, range];
  const toPixel = (value: number): number => {
    const share = from === to ? 0.5 : ((log ? Math.log(value) : value) - from) / (to - from);
    return start * (1 - share) + end * share;
  };
  return Object.assign(toPixel, {
    invert: (pixel: number) => back(along(ends, shareOf(range, pixel))),
    domain: () => domain,
    range: () => range,
    log,
  });
}

/** A value in the units in which its axis is even: on a log axis, its power of ten. */
export const plotted = ({ log }: { log?: boolean }, value: number): number =>
  log ? Math.log10(value) : value;

export const unplotted = ({ log }: { log?: boolean }, value: number): number =>
  log ? 10 ** value : value;

/** A scale as bare arithmetic: the pixel is offset + (value − low) · factor, in logarithms if `log`. */
export function affineOf(
  scale: Scale,
  ratio = 1,
): { log: boolean; low: number; offset: number; factor: number } {
  const [low, high] = scale.domain().map((end) => plotted(scale, end));
  const [start, end] = scale.range();
  return {
    log: !!scale.log,
    low,
    offset: start * ratio,
    factor: ((end - start) * ratio) / (high - low),
  };
}

/** For loops over every row. */
export function toPixels(scale: Scale): (value: number) => number {
  const { log, low, offset, factor } = affineOf(scale);
  if (log) return (value) => offset + (Math.log10(value) - low) * factor;
  return (value) => offset + (value - low) * factor;
}

/** To the millisecond, without the zeros that end a whole second, minute or day. */
export const dateText = (days: number): string =>
  new Date(Math.round(days * DAY_MS))
    .toJSON()
    ?.replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, "")
    .replace("T", " ") ?? short(days);

function logTicks([low, high]: Domain, count: number): Tick[] {
  const [first, last] = [Math.ceil(Math.log10(low) - 1e-9), Math.floor(Math.log10(high) + 1e-9)];
  const isPlain = first >= -4 && last <= 5;
  const every = Math.ceil((last - first + 1) / count);
  return Array.from({ length: last - first + 1 }, (_, i) => first + i)
    .filter((power) => power % every === 0)
    .map((power) => [10 ** power, isPlain ? short(10 ** power) : powerOfTen(power)]);
}

/** 1, 2 and 5 times each power of ten, for a log axis of about two decades or less. */
function oneTwoFive([low, high]: Domain): number[] {
  const first = Math.floor(Math.log10(low));
  return [first, first + 1, first + 2, first + 3]
    .flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)))
    .filter((value) => value >= low && value <= high);
}

const powerOfTen = (power: number): string =>
  `10${[...String(power)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+sign] ?? "⁻").join("")}`;

/** About `count` round ticks, each with the digits that tell it from its neighbours. */
export function ticksOf(axis: Axis, count: number): Tick[] {
  const [low, high] = axis.domain;
  if (typeof axis.ticks === "function") return axis.ticks(axis.domain, count);
  if (axis.ticks) return axis.ticks;
  const hasRoomBetween = high / low < 200 && count >= 5;
  if (axis.log && high / low > 50 && !hasRoomBetween) return logTicks(axis.domain, count);
  const round = axis.log && high / low > 6 ? oneTwoFive(axis.domain) : ticks(low, high, count);
  const isYears = low > 1000 && high < 3000;
  const values = isYears && high - low >= 2 ? round.filter(Number.isInteger) : round;
  const largest = Math.max(Math.abs(low), Math.abs(high));
  const needed = Math.ceil(Math.log10(largest / ((high - low) / count))) + 2;
  const texts = inOneNotation(values, Math.min(17, Math.max(3, needed)));
  return values.map((value, i) => [value, isYears ? texts[i].replace(",", "") : texts[i]]);
}
