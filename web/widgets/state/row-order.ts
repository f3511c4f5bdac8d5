/** Whether a table's rows are listed by name. Python never gets the names, so it has to be told. */
import { levelText, type Table, type TextColumn } from "../../data/table.ts";

/** This many rows, evenly spaced, are evidence enough. */
const MOST_READ = 200;
/** Programs differ on where spaces, accents and capitals go, so a few names may be out of place. */
const SHARE_IN_ORDER = 0.9;
const FEWEST_NAMES = 6;

const { compare } = new Intl.Collator("en", { sensitivity: "base" });
const known = new WeakMap<Int32Array, boolean>();

/** "Week 01" and "2024-Q3" are in order of time, so only a name's letters count. */
function namesAreInOrder(column: TextColumn): boolean {
  const rows = column.values.length;
  const read = Math.min(rows, MOST_READ);
  const names = Array.from({ length: read }, (_, i) =>
    levelText(column, column.values[Math.floor((i * rows) / read)]).replace(/\d/g, ""),
  ).filter((name) => name.trim());
  const steps = names.slice(1).map((name, i) => compare(name, names[i]));
  const moves = steps.filter((step) => step !== 0).length;
  const rises = steps.filter((step) => step > 0).length;
  // Within the runs of a name that repeats, such as a country, the rows may well be in time order.
  const areNames = moves + 1 >= Math.max(FEWEST_NAMES, names.length * 0.75);
  return areNames && Math.max(rises, moves - rises) >= SHARE_IN_ORDER * moves;
}

export function isAlphabetical(table?: Table): boolean {
  if (!table) return false;
  if (table.alphabetical) return true;
  return table.columns.some((column) => {
    if (column.kind !== "text") return false;
    if (!known.has(column.values)) known.set(column.values, namesAreInOrder(column));
    return known.get(column.values);
  });
}
