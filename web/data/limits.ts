/** The largest table that Fitscope takes. The numbers are Python's: see fitscope/table/limits.py. */
import { MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS } from "./limits.generated.ts";

/** The limit that a table of this size is past, such as "2,000 columns", if there is one. */
export function limitPassed(rows: number, columns: number): string | undefined {
  if (rows > MAX_ROWS) return `${MAX_ROWS.toLocaleString("en")} rows`;
  if (columns > MAX_COLUMNS) return `${MAX_COLUMNS.toLocaleString("en")} columns`;
  if (rows * columns > MAX_CELLS) return `${MAX_CELLS.toLocaleString("en")} cells`;
  return undefined;
}

/** Refuses a file before any time or memory is spent on handing it to Python. */
export function checkFileSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error(`It is larger than the limit of ${MAX_BYTES / 1e6} MB.`);
}

/** Under what every current browser takes in its address bar. */
export const MOST_LINK_LENGTH = 64_000;
