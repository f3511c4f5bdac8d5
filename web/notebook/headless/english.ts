/** What the figures use of `Intl`, which QuickJS lacks. */
import { format } from "d3-format";

export const grouped = format(",.3~f");

/** British lists, with no comma before "and". */
export class ListFormat {
  format(items: string[]): string {
    const allButLast = items.slice(0, -1).join(", ");
    return items.length > 1 ? `${allButLast} and ${items.at(-1)}` : items.join();
  }
}

/** Unicode's order of signs, all of which come before digits, as those do before letters. */
const SIGNS = " _-–—,;:!?.'’\"()[]{}@*/\\&#%`°^+±<=>|~−≤≥$£€";
/** Letters that sort with plain ones, though Unicode does not decompose them. */
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d" };

/** Each sign, number or letter, as its class and its rank in that. */
function ranks(text: string, numeric?: boolean): number[] {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}|[ßæœøłđ]/gu, (letter) => PLAIN[letter] ?? "");
  return (plain.match(numeric ? /\d+|./gsu : /./gsu) ?? []).flatMap((part) => {
    if (SIGNS.includes(part)) return [0, SIGNS.indexOf(part)];
    return /\d/.test(part) ? [2, Number(part)] : [/\p{L}/u.test(part) ? 3 : 1, part.charCodeAt(0)];
  });
}

const accents = (text: string): number[] =>
  Array.from(text.toLowerCase().normalize("NFD"), (sign) => sign.charCodeAt(0)).map((code) =>
    code < 128 ? 0 : code,
  );

const capitals = (text: string): number[] =>
  Array.from(text, (letter) => Number(letter !== letter.toLowerCase()));

function compareLists(a: number[], b: number[]): number {
  const place = a.findIndex((item, i) => i < b.length && item !== b[i]);
  return Math.sign(place < 0 ? a.length - b.length : a[place] - b[place]);
}

/** The order decides which category is a model's baseline, so it must be the browser's. */
export class Collator {
  constructor(
    _locale: string,
    private readonly options: Intl.CollatorOptions = {},
  ) {}

  readonly compare = (a: string, b: string): number => {
    const { numeric, sensitivity } = this.options;
    const order = compareLists(ranks(a, numeric), ranks(b, numeric));
    if (order || sensitivity === "base") return order;
    return compareLists(accents(a), accents(b)) || compareLists(capitals(a), capitals(b));
  };
}
