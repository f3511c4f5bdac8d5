/** Dates are held as days since 1970. */
export const DAY_MS = 86_400_000;
