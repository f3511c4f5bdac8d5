/** A column of text as columns of 0 and 1: one for each category but the first, as in the studio. */
import { levelText, type NumberColumn, type TextColumn } from "./table.ts";

const MOST_CATEGORIES = 30;
/** A column with more empty cells than this share is remarks, and would cost the fit those rows. */
const MOST_EMPTY = 0.2;

/** Whether it sorts the rows into a few categories, and does not name them or comment on them. */
export function holdsCategories({ values, ends }: TextColumn): boolean {
  if (ends.length < 2 || ends.length > Math.min(MOST_CATEGORIES, values.length / 2)) return false;
  return values.filter((level) => level < 0).length <= MOST_EMPTY * values.length;
}

/** Each category's number and name, such as "species = Gentoo", starting with the baseline. */
export const categoriesOf = (column: TextColumn): [level: number, name: string][] =>
  Array.from(column.ends, (_, level): [number, string] => [
    level,
    `${column.name} = ${levelText(column, level)}`,
  ]).sort(([, a], [, b]) => a.localeCompare(b, "en", { numeric: true }));

export function indicatorsOf(column: TextColumn): NumberColumn[] {
  const levels = new Float64Array(column.values);
  return categoriesOf(column)
    .slice(1)
    .map(([level, name]) => ({
      name,
      kind: "number",
      values: levels.map((own) => (own < 0 ? Number.NaN : Number(own === level))),
    }));
}

/** Whether these features include the column's indicators. */
export const isAmong = ({ name }: TextColumn, features: string[]): boolean =>
  features.some((feature) => feature.startsWith(`${name} = `));
