import assert from "node:assert/strict";
import { test } from "node:test";
import { fromColumns } from "../../web/data/named-columns.ts";
import { sampleOf } from "../../web/data/sample.ts";

const table = fromColumns({
  name: ["a", "b", "c", "d", "e", "f"],
  dose: ["day 10", "day 2", "", "day 10", "day 9", "day 2"],
  remark: ["late", "", "", "ill", "", ""],
  y: [1, 2, 3, 4, 5, 6],
  site: ["north", "north", "north", "north", "north", "north"],
});

test("categories become indicators, and names, remarks and constants are left out", () => {
  const { names, columns, response } = sampleOf(table, { takesText: true });
  assert.deepEqual([names, response], [["dose = day 9", "dose = day 10"], "y"]);
  assert.deepEqual([...columns[1]], [1, 0, Number.NaN, 1, 0, 0]);
});

test("x may name any column of text, but only where the widget takes text", () => {
  assert.equal(sampleOf(table, { x: "name", takesText: true }).names.length, 5);
  assert.throws(() => sampleOf(table, { x: "dose" }), /holds text/);
  assert.throws(() => sampleOf(table, { y: "dose", takesText: true }), /holds text/);
});

test("too many categories are refused before their columns are made", () => {
  const y = Array.from({ length: 5000 }, (_, row) => row);
  const large = fromColumns({ id: y.map((row) => `r${row}`), y });
  assert.throws(() => sampleOf(large, { x: "id", takesText: true }), /more than 2,000 columns/);
});
