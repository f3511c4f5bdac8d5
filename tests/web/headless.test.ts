/** What stands in for the browser's own classes in a notebook's kernel agrees with Node's. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Collator, grouped, ListFormat } from "../../web/notebook/headless/english.ts";
import * as text from "../../web/notebook/headless/text.ts";

const CATEGORIES = [
  ...["a", "A", "b", "B", "Évry", "evry", "Eze", "Ørsted", "Oslo", "Zug", "Straße", "strata"],
  ...["<18", "18-24", "18–65", "65+", ">65", "≥70", "$5", "(none)", "_other", "-1", "0.5", "N/A"],
  ...["week 2", "week 10", "Week 3", "New York", "Newark", "A+", "A-", "α", "Москва", "北京", ""],
];

test("categories are sorted as a browser sorts them", () => {
  for (const options of [{ numeric: true }, { sensitivity: "base" }] as const) {
    const [ours, nodes] = [new Collator("en", options), new Intl.Collator("en", options)];
    for (const a of CATEGORIES) {
      for (const b of CATEGORIES)
        assert.equal(ours.compare(a, b), nodes.compare(a, b), `${a} ${b}`);
    }
  }
});

test("lists and numbers are written as a browser writes them", () => {
  for (const length of [0, 1, 2, 4]) {
    const items = CATEGORIES.slice(0, length);
    assert.equal(new ListFormat().format(items), new Intl.ListFormat("en-GB").format(items));
  }
  for (const number of [0, 999, 1_234_567, 1234.5678]) {
    assert.equal(grouped(number), number.toLocaleString("en"));
  }
});

test("text is encoded as a browser encodes it", () => {
  const words = `${CATEGORIES.join()} 🙂 %41 !'~*&=`;
  const bytes = new TextEncoder().encode(words);
  assert.deepEqual(new text.TextEncoder().encode(words), bytes);
  assert.equal(new text.TextDecoder().decode(bytes), words);
  assert.equal(new text.Blob([words]).size, bytes.length);
  const pairs: [string, string][] = [["x title", words]];
  assert.equal(String(new text.URLSearchParams(pairs)), String(new URLSearchParams(pairs)));
});
