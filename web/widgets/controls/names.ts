/** Shortening feature names so that they can still be told apart. */
import { html, nothing, type TemplateResult } from "lit";

/** A shorter opening than this is not worth an ellipsis. */
const LEAST_OPENING = 4;
const ONE_WORD = /^(\p{L}\p{Ll}|\p{N}{2})$/u;

/** The length of the whole words and numbers that both start with. */
function commonWords(a: string, b = ""): number {
  let end = 0;
  while (end < a.length && a[end] === b[end]) end++;
  const splitsWord = (name: string): boolean => ONE_WORD.test(name.slice(end - 1, end + 1));
  while (end && (splitsWord(a) || splitsWord(b))) end--;
  return end < LEAST_OPENING || end === a.length ? 0 : end;
}

/** For each name, the length of the opening that it shares with another, such as "species: ". */
export function sharedOpenings(names: string[]): number[] {
  const sorted = names.toSorted();
  const longest = (name: string, i: number): [string, number] => [
    name,
    Math.max(commonWords(name, sorted[i - 1]), commonWords(name, sorted[i + 1])),
  ];
  const lengths = new Map(sorted.map(longest));
  return names.map((name) => lengths.get(name) ?? 0);
}

/** A name that, short of room, gives up its shared opening before the rest. */
export const nameCell = (name: string, opening: number): TemplateResult =>
  html`<span class="name" title=${name}>${opening ? html`<span class="opening">${name.slice(0, opening)}</span>` : nothing}<span>${name.slice(opening)}</span></span>`;
