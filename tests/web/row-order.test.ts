import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutRow } from "../../web/data/edits.ts";
import { textColumn } from "../../web/data/table.ts";
import { isAlphabetical } from "../../web/widgets/state/row-order.ts";

const TREES = "alder Ash Beech birch Cedar Élm Fir Hazel Larch Maple Oak Pine Yew".split(" ");
const listed = (names: string[]): boolean => isAlphabetical({ columns: [textColumn("a", names)] });

test("names are in order whatever their case, accents or direction, or with one added", () => {
  for (const names of [TREES, TREES.toReversed(), [...TREES, "Aspen"]]) assert.ok(listed(names));
});

test("labels that count time, or repeat for a group, are no list of names", () => {
  assert.ok(!listed(TREES.map((_, i) => `Week ${10 + i}`)));
  assert.ok(!listed(TREES.flatMap((name) => [name, name, name])));
  assert.ok(!listed("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ")));
  assert.ok(!listed([]));
});

test("a table whose names were withheld keeps their order through an edit", () => {
  assert.ok(isAlphabetical(withoutRow({ columns: [], alphabetical: true }, 0)));
});
