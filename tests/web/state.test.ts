import assert from "node:assert/strict";
import { test } from "node:test";
import { withRow } from "../../web/data/edits.ts";
import { fromColumns } from "../../web/data/named-columns.ts";
import { SETTINGS as DESCENT } from "../../web/widgets/descent/state.ts";
import { SETTINGS as FIT } from "../../web/widgets/fit/state.ts";
import { ColumnChoice } from "../../web/widgets/state/columns.ts";
import { Store } from "../../web/widgets/state/store.ts";
import { Undo } from "../../web/widgets/state/undo.ts";

const points = () => fromColumns({ x: [0, 50, 100], y: [0, 10, 20] });

function figure(settings) {
  const choice = new ColumnChoice(settings);
  const store = new Store(settings, (before, after) => choice.consequences(before, after));
  const undo = new Undo(store);
  store.change({ table: points() }, "given");
  const add = (x, cause) => {
    const cells = new Map(Object.entries({ x, y: 1 }));
    store.change({ table: withRow(store.value.table, cells) }, cause);
  };
  return { store, undo, add, rows: () => store.value.table.columns[0].values.length };
}

test("values from outside are read under a setting's name or its attribute's", () => {
  const given = { "your-line": "", bands: "False", handles: "1, 2, 3, 4", open: "Working,source" };
  assert.deepEqual(figure(FIT).store.check(given), {
    yourLine: true,
    bands: false,
    handles: [1, 2, 3, 4],
    open: "working source",
  });
});

test("a bad value from outside is refused by name", () => {
  const { store } = figure(FIT);
  const cases = [
    [{ handles: [3, 0, 3, 1] }, /handles is "3,0,3,1", but must be two points/],
    [{ xRange: [0, null] }, /xRange/],
    [{ xRange: [2, 1] }, /the lower first/],
    [{ selected: 1.5 }, /whole number/],
    [{ table: { columns: [{ name: "x", values: [1] }] } }, /must be a table/],
    [{ open: "bogus" }, /one or more of options, points, working, source/],
    [{ lambda: 1 }, /no setting called "lambda"/],
    [{ constructor: 1 }, /no setting called "constructor"/],
  ];
  for (const [given, message] of cases) assert.throws(() => store.check(given), message);
});

test("a bad attribute leaves the state alone, and is complained of until it is mended", () => {
  const { store } = figure(FIT);
  store.offer("squares", "squares");
  store.offer("squares", "maybe");
  assert.equal(store.value.squares, true);
  assert.match(store.complaint, /The squares attribute is "maybe"/);
  store.offer("squares", null);
  assert.equal(store.complaint, undefined);
  assert.equal("squares" in store.value, false);
});

test("a bad panel or selection is remarked on, and fails nothing", () => {
  for (const name of ["open", "selected"]) {
    const { store } = figure(FIT);
    store.offer(name, "bogus");
    assert.equal(store.complaint, undefined);
    assert.match(store.remark, /attribute is "bogus"/);
  }
});

test("the Embed panel's own settings do not travel", () => {
  const { store } = figure(FIT);
  assert.deepEqual(store.portable({ bands: true, snippetFolder: "/theirs/" }), { bands: true });
});

test("an edit fixes the axes where they were, and new data frees them", () => {
  const { store, add } = figure(FIT);
  add(1000);
  add(2000);
  assert.deepEqual(store.value.xRange, [-8, 108]);
  store.change({ table: points() }, "given");
  assert.equal(store.value.xRange, undefined);
});

test("a drag is one step, and undoing it leaves the switches alone", () => {
  const { store, undo, add, rows } = figure(FIT);
  add(1, "step");
  add(2, "amend");
  store.change({ squares: true });
  undo.undo();
  assert.deepEqual([rows(), store.value.squares, undo.canUndo], [3, true, false]);
  store.change({ squares: false });
  undo.redo();
  assert.deepEqual([rows(), store.value.squares], [5, false]);
});

test("a page's data is a step only if it replaces the reader's work", () => {
  const { store, undo, add, rows } = figure(FIT);
  store.change({ table: points() }, "given");
  assert.equal(undo.canUndo, false);
  add(1);
  store.change({ table: points() }, "given");
  undo.undo();
  assert.equal(rows(), 4);
});

test("other columns clear a start that the reader set, but not a page's", () => {
  for (const tuned of [true, undefined]) {
    const { store } = figure(DESCENT);
    store.change({ start: [1, 2], tuned });
    store.change({ table: fromColumns({ a: [1, 2], b: [3, 5] }) }, "given");
    assert.deepEqual(store.value.start, tuned ? undefined : [1, 2]);
  }
});
