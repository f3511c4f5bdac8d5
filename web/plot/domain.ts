/** The range of values that an axis covers. */

export type Domain = [low: number, high: number];

/** A loop that only ever meets one type of array runs several times as fast. */
export const asColumn = (values: ArrayLike<number>): Float64Array =>
  values instanceof Float64Array ? values : new Float64Array(values);

/** The least and greatest finite value in any of the arrays, if there is one. */
export function extent(...arrays: ArrayLike<number>[]): Domain | undefined {
  let low = Infinity;
  let high = -Infinity;
  for (const values of arrays.map(asColumn)) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
  }
  return low <= high ? [low, high] : undefined;
}

/** A domain with room around the values, and with some width even if they are all equal. */
export function padded(domain: Domain | undefined, share = 0.08): Domain {
  if (!domain) return [0, 10];
  const [low, high] = domain;
  const room = high > low ? high * share - low * share : Math.abs(low) / 2 || 1;
  return [low - room, high + room];
}

/** The value this share of the way from one end to the other. */
export const along = ([from, to]: Domain, share: number): number => from * (1 - share) + to * share;

/** NaN counts as inside. */
export const isOutside = ([low, high]: Domain, value: number): boolean =>
  value < low || value > high;
