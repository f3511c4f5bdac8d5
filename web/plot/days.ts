/** Dates are held as days since 1970. */
export const DAY_MS = 86_400_000;

const UNITS_MS = [DAY_MS, 3_600_000, 60_000, 1000];

/** To the largest of a day, an hour, a minute, a second and a millisecond within `resolution` days. */
export function roundedDate(days: number, resolution: number): number {
  const unit = UNITS_MS.find((each) => each <= resolution * DAY_MS) ?? 1;
  return (Math.round((days * DAY_MS) / unit) * unit) / DAY_MS;
}
