/** The largest table that Fitscope takes. */
export const LIMITS = { rows: 1_000_000, columns: 2_000, cells: 20_000_000 };

/** The limit that a table of this size is past, such as "2,000 columns", if there is one. */
export function limitPassed(rows: number, columns: number): string | undefined {
  const size = { rows, columns, cells: rows * columns };
  const what = (["rows", "columns", "cells"] as const).find((key) => size[key] > LIMITS[key]);
  return what && `${LIMITS[what].toLocaleString("en")} ${what}`;
}
