import assert from "node:assert/strict";
import { test } from "node:test";
import { fromColumns, toColumns } from "../../web/data/named-columns.ts";
import { sampleOf } from "../../web/data/sample.ts";
import { textColumn } from "../../web/data/table.ts";
import { roundedDate } from "../../web/plot/days.ts";
import { stacksOf } from "../../web/plot/stacks.ts";
import { readValue, valueText } from "../../web/widgets/controls/typed-value.ts";
import { plainBlock, toTabbed, turnedUpright } from "../../web/widgets/fit/cells.ts";
import { readPasted } from "../../web/widgets/fit/pasted.ts";
import { SETTINGS } from "../../web/widgets/fit/state.ts";
import { withBlock } from "../../web/widgets/fit/table-edits.ts";
import { axesOf } from "../../web/widgets/point-editor/axes.ts";
import { cloudOf } from "../../web/widgets/point-editor/cloud.ts";

const lists = (columns) => columns.map((values) => [...values]);

test("weights and groups are never taken for x or y, and a column has one role", () => {
  const table = fromColumns({ batch: [1, 2], dose: [1, 2], signal: [3, 5], n: [4, 1] });
  const { names, response } = sampleOf(table, { weights: "n", group: "batch", most: 1 });
  assert.deepEqual([names, response], [["dose"], "signal"]);
  assert.throws(() => sampleOf(table, { y: "n", weights: "n" }), /y and weights attributes both/);
  assert.throws(
    () => sampleOf(table, { group: "site" }),
    /group attribute names the column "site"/,
  );
});

test("only the rows of the fit are drawn, and groups go in the order of their names", () => {
  const table = fromColumns({
    x: [1, 2, 3, 4, 0, 6],
    y: [1, 2, 3, 4, 5, 6],
    w: [1, 1, 0, 1, 1, null],
    cylinders: [12, 4, 6, null, 4, 4],
  });
  const cloud = cloudOf(sampleOf(table, { weights: "w", group: "cylinders" }), { logX: true });
  assert.deepEqual([...cloud.ys], [1, 2, NaN, NaN, NaN, NaN]);
  assert.deepEqual(
    [cloud.groupNames, [...cloud.groups.slice(0, 2)]],
    [
      ["4", "12"],
      [1, 0],
    ],
  );
});

test("coinciding points are counted, but for the one in hand, and only while places are few", () => {
  const cloud = { xs: [1, 1, 1, 1, 2, NaN], ys: [5, 5, 5, 6, 5, 5], weights: [1, 2, 4, 8, 1, 1] };
  const sizes = (skip) => stacksOf(cloud, skip, 3).map(([{ count, weight }]) => [count, weight]);
  assert.deepEqual(sizes(-1), [
    [3, 7],
    [1, 8],
    [1, 1],
  ]);
  assert.deepEqual(sizes(1)[0], [2, 5]);
  assert.equal(stacksOf(cloud, -1, 2), undefined);
});

test("limits overrule the points' own range, and never turn an axis round", () => {
  const sample = sampleOf(fromColumns({ x: [100, 200], y: [1, 2] }), {});
  const domain = (limits, more) =>
    axesOf(sample, { xLimits: SETTINGS.xLimits.read(limits), ...more }).x.domain;
  assert.deepEqual(domain("0, auto"), [0, 208]);
  assert.deepEqual(domain("300 auto"), [300, 416]);
  assert.deepEqual(domain("auto auto", { origin: true }), [-16, 216]);
  assert.ok(domain("0, 500", { logX: true, xRange: [-8, 300] })[0] > 90);
  for (const bad of ["5, 5", "9, 1", "1", "1, many"])
    assert.equal(SETTINGS.xLimits.read(bad), undefined);
});

test("a spreadsheet's cells are pasted as they stand, and anything doubtful goes to the reader", () => {
  const block = plainBlock("t\th\r\n1\t2,5\r\n\t\r\n\t−4\r\n");
  assert.deepEqual(
    [block.names, lists(block.columns)],
    [
      ["t", "h"],
      [
        [1, NaN],
        [2.5, -4],
      ],
    ],
  );
  assert.deepEqual(lists(plainBlock("1\n\n3\n").columns), [[1, NaN, 3]]);
  for (const text of [
    "x,y\n1,2",
    "1,2,3\n4,5,6",
    "1\t1,250",
    "1.250\t2,5",
    "Title\n1\t2",
    "1\t2\nSum\t2",
  ]) {
    assert.equal(plainBlock(text), undefined, text);
  }
});

test("a column of decimal commas is one column, and is asked about only where it may be x and y", async () => {
  const into = fromColumns({ x: [1] }).columns[0];
  const read = async (text, more) => {
    const { columns } = await readPasted({ text, into, isInX: true, ...more });
    return lists(columns.map(({ values }) => values));
  };
  assert.deepEqual(await read("1,5\n2\n3,25"), [[1.5, 2, 3.25]]);
  assert.deepEqual(await read("mass (g)\n1,5\n2,5"), [[1.5, 2.5]]);
  assert.deepEqual(await read("1,5\n2,5", { isInX: false }), [[1.5, 2.5]]);
  assert.deepEqual(await read("1,5\n2,5", { reading: "one column" }), [[1.5, 2.5]]);
  await assert.rejects(read("1,5\n2,5"), /“1,5” may be one number, or an x and a y/);
  await assert.rejects(read("1 200\n3 400"), /may be one number/);
});

test("two long rows, or columns beside an empty one, are x and y", async () => {
  const into = fromColumns({ x: [1] }).columns[0];
  for (const text of ["x\t1\t2\t3\ny\t5\t7\t8\n", "\t1\t5\n\t2\t7\n\t3\t8\n"]) {
    const { columns } = await readPasted({ text, into, isInX: true, isInFirstCell: true });
    const named = columns.map(({ name, values }) => `${name}: ${values}`);
    assert.deepEqual(named, ["x: 1,2,3", "y: 5,7,8"]);
  }
  assert.equal(turnedUpright("a\tb\tc\td\n1\t2\t3\t4"), undefined);
});

test("a point that one log axis cannot show takes no room on the other", () => {
  const sample = sampleOf(fromColumns({ x: [0, 1, 10], y: [-500, 1, 2] }), {});
  assert.ok(axesOf(sample, { logX: true }).y.domain[0] > 0);
});

test("a block covers the cells from its corner, and every column grows with it", () => {
  const table = fromColumns({ x: [1, 2], y: [3, 4], site: ["a", "b"] });
  const [y] = fromColumns({ y: [7, 8] }).columns;
  const corner = { row: 1, names: ["y", "site"] };
  const pasted = withBlock(table, corner, [y, textColumn("site", ["c", "a"])]);
  assert.deepEqual(lists(Object.values(toColumns(pasted))), [
    [1, 2, NaN],
    [3, 7, 8],
    ["a", "c", "a"],
  ]);
  assert.throws(() => withBlock(table, corner, [y, y, y]), /room for 2 of these 3/);
  assert.throws(() => withBlock(table, corner, [textColumn("y", ["tall"])]), /numbers, not text/);
});

test("a copy keeps every digit, and text stays text in a spreadsheet", () => {
  const { columns } = fromColumns({ "=x": [0.1 + 0.2, -1], site: ["@home", 'a\t"b"'] });
  assert.equal(toTabbed(columns), `'=x\tsite\n0.30000000000000004\t'@home\n-1\t"a\t""b"""\n`);
});

test("a typed date is a day that exists", () => {
  assert.deepEqual(readValue("1970-01-02 12:00", true), { value: 1.5 });
  for (const text of ["2023-02-30", "1/2/2023", "12"]) assert.ok(readValue(text, true).doubt);
});

test("a date is shown and copied as it was typed, to the millisecond", () => {
  const minutes = Array.from({ length: 1439 }, (_, i) => new Date(60_000 * (i + 1)));
  const times = minutes.map((date) => ` ${date.toJSON().slice(11, 16)}`);
  for (const time of ["", ...times, " 00:00:30", " 10:00:01", " 00:00:00.250"]) {
    const text = `2024-03-31${time}`;
    assert.equal(valueText(readValue(text, true).value, true), text);
  }
});

test("a dragged date is rounded to a unit of the clock that a pixel can tell apart", () => {
  const { value } = readValue("2024-03-05 10:18:30.528", true);
  const texts = [3, 0.1, 0.001, 0.0001, 1e-6].map((days) =>
    valueText(roundedDate(value, days), true),
  );
  const times = ["", " 10:00", " 10:19", " 10:18:31", " 10:18:30.528"];
  assert.deepEqual(
    texts,
    times.map((time) => `2024-03-05${time}`),
  );
});
