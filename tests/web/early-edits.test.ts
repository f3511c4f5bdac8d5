import assert from "node:assert/strict";
import { test } from "node:test";
import { withCells, withoutRow, withoutRows, withRow } from "../../web/data/edits.ts";
import { toColumns } from "../../web/data/named-columns.ts";
import { type Column, type Table, textColumn } from "../../web/data/table.ts";
import { traceEdit, traceEditsOf, withEditsOf } from "../../web/notebook/early-edits.ts";

const numbers = (name: string, ...values: number[]): Column => ({
  name,
  kind: "number",
  values: Float64Array.from(values),
});

/** The fit leaves out the last row, and the second and third are alike in all that is on show. */
const whole: Table = {
  columns: [
    textColumn("who", ["Ann", "Bo", "Cy", "Di"]),
    numbers("x", 1, 2, 2, 4),
    numbers("floor", 7, 3, 3, 9),
    numbers("y", 5, 6, 6, Number.NaN),
  ],
};

function afterEdits(edits: ((table: Table) => Table)[], selected?: number): unknown {
  let table: Table = {
    columns: [
      numbers("x", 1, 2, 2, Number.NaN),
      numbers("y", 5, 6, 6, Number.NaN),
      textColumn("floor", ["7", "3", "3", ""]),
    ],
  };
  traceEditsOf(table);
  for (const edit of edits) {
    const before = { table, selected };
    table = edit(table);
    traceEdit(before, table);
  }
  return Object.values(toColumns(withEditsOf(table, whole))).map((cells) => [...cells].join());
}

test("edits of an excerpt keep the columns and the cells that it lacks", () => {
  const edited = afterEdits([
    (table) => withRow(table, new Map(Object.entries({ x: 8, y: 9, floor: 1 }))),
    (table) => withoutRow(table, 0),
    (table) => withCells(table, 2, new Map([["y", 0]])),
  ]);
  assert.deepEqual(edited, ["Bo,Cy,Di,", "2,2,4,8", "3,3,9,3", "6,6,0,9"]);
});

test("of two rows that look alike, the selected one is removed", () => {
  const edited = afterEdits([(table) => withoutRow(table, 1)], 1);
  assert.deepEqual(edited, ["Ann,Cy,Di", "1,2,4", "7,3,9", "5,6,NaN"]);
});

test("a point that is added after Clear is a new row", () => {
  const edited = afterEdits([withoutRows, (table) => withRow(table, new Map([["x", 1]]))]);
  assert.deepEqual(edited, ["", "1", "NaN", "NaN"]);
});
