import assert from "node:assert/strict";
import { test } from "node:test";
import { withCells, withoutRow, withoutRows, withRow } from "../../web/data/edits.ts";
import { fromColumns, toColumns } from "../../web/data/named-columns.ts";
import { originOf, textColumn } from "../../web/data/table.ts";

const names = ["Zoë", "", "\uFEFFmarked", "東京 🗼", "Zoë"];
const people = () => fromColumns({ name: names, x: [1, 2, 3, 4, 5], y: [2, null, 6, 8, 9] });

test("text is held once for each distinct value, and comes back as it was given", () => {
  const table = people();
  assert.deepEqual(table.columns[0].values, Int32Array.of(0, -1, 1, 2, 0));
  assert.deepEqual(toColumns(table).name, names);
});

test("a name for every row comes back too, in any alphabet", () => {
  for (const stem of ["row", "строка"]) {
    const name = Array.from({ length: 30_000 }, (_, row) => (row % 7 ? stem + (row % 25_000) : ""));
    assert.deepEqual(toColumns(fromColumns({ name })).name, name);
  }
});

test("data that is read and set again is the same table, whatever its kinds", () => {
  const table = {
    columns: [
      { name: "day", kind: "date", values: Float64Array.of(20454, NaN, -0.25) },
      { name: "never", kind: "date", values: Float64Array.of(NaN, NaN, NaN) },
      { name: "at", kind: "time", values: Float64Array.of(6.5, 12, NaN) },
      textColumn("postcode", ["01234", "98765", "n/a"]),
      textColumn("remark", ["", "", ""]),
      { name: "y", kind: "number", values: Float64Array.of(0.1, -0, NaN) },
    ],
  };
  const data = toColumns(table);
  assert.deepEqual(data.day, [new Date("2026-01-01"), null, new Date("1969-12-31T18:00Z")]);
  assert.deepEqual(fromColumns({ ...data }), table);
  assert.deepEqual(fromColumns({ day: data.day.slice() }).columns, [table.columns[0]]);
});

test("data is copied both ways", () => {
  const x = Float64Array.of(1, 2);
  const table = fromColumns({ x });
  x[0] = toColumns(table).x[1] = 99;
  assert.deepEqual(table.columns[0].values, Float64Array.of(1, 2));
});

test("data of the wrong shape or size is refused with the cause", () => {
  const refused = (data, cause) => assert.throws(() => fromColumns(data), cause);
  refused(JSON.parse("[[1, 2], [2, 4], [3, 7]]"), /named columns.*not a list/);
  refused([{ x: 1, y: 2 }], /named columns.*not a list/);
  refused({ x: [1, 2], y: [1] }, /"y" has 1 values, but "x" has 2/);
  refused({ x: [1, "two", 3] }, /row 2 of "x" is "two"/);
  refused({ x: new Uint8Array(1_000_001) }, /more than 1,000,000 rows/);
});

test("a drag copies only the columns that it changes", () => {
  const table = people();
  const moved = withCells(table, 1, new Map([["y", 4]]));
  const shared = moved.columns.map(({ values }, j) => values === table.columns[j].values);
  assert.deepEqual(shared, [true, true, false]);
  assert.deepEqual([table.columns[2].values[1], moved.columns[2].values[1]], [NaN, 4]);
  assert.equal(originOf(moved), originOf(table));
});

test("text keeps to its rows as others come and go", () => {
  const table = withoutRow(withRow(people(), new Map([["x", 6]])), 0);
  assert.deepEqual(toColumns(table), {
    name: [...names.slice(1), ""],
    x: Float64Array.of(2, 3, 4, 5, 6),
    y: Float64Array.of(NaN, 6, 8, 9, NaN),
  });
  assert.deepEqual(toColumns(withRow(withoutRows(table), new Map())).name, [""]);
});
