import assert from "node:assert/strict";
import { test } from "node:test";
import { textColumn } from "../../web/data/table.ts";
import { typedText } from "../../web/studio/editing/columns.ts";
import { edited, emptyWork } from "../../web/studio/editing/edited-work.ts";
import { blockIn, entering, NAMES } from "../../web/studio/editing/entry.ts";
import { TableEditor } from "../../web/studio/editing/table-editor.ts";
import { continued } from "../../web/studio/import/parts.ts";
import { suggested } from "../../web/studio/state/choices.ts";
import { Editor } from "../../web/studio/state/editor.ts";
import { formulaText } from "../../web/studio/state/formula.ts";
import { cellText } from "../../web/studio/state/work.ts";
import { fromFile, toFile } from "../../web/studio/storage/portable.ts";
import { openWork, SAVED_WORK } from "../../web/studio/storage/schema.ts";

const enter = (work, row, column, text) =>
  edited(
    work,
    entering(work.table, { row, columns: work.table.columns.slice(column) }, blockIn(text)),
  );
const typed = (text) => enter(emptyWork(), 0, 0, text);
const cells = ({ table }, at) =>
  Array.from(table.lines, (_, row) => typedText(table.columns[at], row));
const formula = ({ table, choices }) => formulaText(choices.model, table.columns);

const file = new Blob();
function read(lines = [2, 3, 4, 5], sheet = "A") {
  const numbers = (name, scale) => ({
    name,
    kind: "number",
    values: Float64Array.from(lines, (line) => scale * line),
  });
  const sites = lines.map((line) => ["north", "south", "Secret Lab"][line === 5 ? 2 : line % 2]);
  const columns = [textColumn("site", sites), numbers("dose", 1), numbers("yield", 10)];
  return {
    table: { name: "trial", columns, lines: Int32Array.from(lines), skipped: [], notes: [] },
    choices: suggested({ response: 2, label: null, reasons: ["", "", ""] }),
    source: { file, name: "trial", options: {}, found: { sheet, table: 1 } },
  };
}

test("a block brings its names, kinds and columns, and the last numbers are explained", () => {
  const work = typed(
    "day\tat\tdiet\tmass\n2026-03-01\t7:30\thay\t1,5\n2026-03-02\t19:05\tHay.\tNA\n",
  );
  assert.deepEqual(
    work.table.columns.map(({ kind }) => kind),
    ["date", "time", "text", "number"],
  );
  assert.deepEqual(work.table.columns[0].values, Float64Array.of(20513, 20514));
  assert.equal(work.table.columns[1].values[0], 7.5);
  assert.deepEqual(
    [cells(work, 2), cells(work, 3)],
    [
      ["hay", "hay"],
      ["1.5", ""],
    ],
  );
  assert.equal(formula(work), "mass ~ day + at + diet");
});

test("a typo is refused, in an empty column too, and a block goes in whole or not at all", () => {
  assert.throws(() => typed("1o.5"), /“1o.5” \(x, row 1\) is not a number/);
  assert.throws(() => enter(read(), 1, 1, "7\t8\n9\tten"), /“ten” \(yield, row 3\)/);
  assert.throws(() => enter(read(), 0, 1, "1,250"), /Write 1250 or 1.250/);
  assert.throws(() => enter(read(), 0, 2, "1\t2"), /room here for 1 of these 2/);
  assert.throws(() => enter(read(), NAMES, 1, "yield"), /already a column/);
  assert.throws(() => typed("a\tb\nc\td"), /needs a column of numbers/);
});

test("a pasted column settles its own commas", () => {
  assert.deepEqual(cells(typed("0,125\n1,250"), 0), ["0.125", "1.25"]);
  assert.throws(() => typed("2,5\n1.250"), /unclear beside/);
});

test("a typed column joins the model once it is of use, and one added to a file does not", () => {
  let work = enter(typed("1\t2\n2\t4\n3\t7\n4\t8"), 0, 2, "old");
  work = enter(work, 1, 2, "new");
  assert.equal(formula(work), "y ~ x");
  assert.equal(formula(enter(work, 2, 2, "old")), "y ~ x + `column 3`");
  const wider = edited(read(), [{ do: "add column", column: "w" }]);
  assert.equal(formula(enter(wider, 0, 3, "1\n2\n3\n4")), "yield ~ site + dose");
});

test("choices follow their rows, columns and categories", () => {
  const work = read();
  work.choices.excluded = Int32Array.of(2);
  work.choices.model.baselines = [[0, 2]];
  const after = edited(work, [
    { do: "write", column: "site", lines: [2, 4], texts: ["south", "south"] },
    { do: "remove row", line: 3 },
    { do: "add rows", lines: [-1, -2], above: 2 },
    { do: "rename", column: "yield", name: "crop" },
    { do: "remove column", column: "dose" },
  ]);
  assert.equal(formula(after), "crop ~ site");
  assert.deepEqual(cells(after, 1), ["", "", "20", "40", "50"]);
  assert.deepEqual(after.choices.excluded, Int32Array.of(3));
  assert.deepEqual(after.choices.model.baselines, [[0, after.table.columns[0].values[4]]]);
});

test("text that was overwritten or removed is in no saved file", async () => {
  for (const work of [
    enter(read(), 3, 0, "north"),
    edited(read(), [{ do: "remove row", line: 5 }]),
  ]) {
    const { table } = await fromFile(await toFile(work));
    assert.equal(new TextDecoder().decode(table.columns[0].text), "northsouth");
  }
  assert.equal(cells(enter(read(), 3, 0, "secret lab"), 0)[3], "secret lab");
  assert.equal(formula(await fromFile(await toFile(emptyWork()))), "y ~ x");
});

test("edits outlast storage, another reading, another sheet, and a reading with no place for them", () => {
  const made = enter(enter(enter(read(), NAMES, 2, "crop"), 1, 2, "33"), 4, 1, "6\t66");
  const work = openWork(SAVED_WORK.version, made);
  const longer = continued(work, read([1, 2, 3, 4, 5]));
  assert.deepEqual(cells(longer, 2), ["10", "20", "33", "40", "50", "66"]);
  assert.equal(formula(longer), "crop ~ site + dose");

  let refusals: string[] = [];
  const shorter = continued(longer, read([4, 5]), (reasons) => (refusals = reasons));
  assert.deepEqual(refusals, ["Line 3 is not in the table."]);
  const other = continued(shorter, read([2, 3], "B"));
  assert.deepEqual(cells(other, 2), ["20", "30"]);
  assert.deepEqual(cells(continued(other, read()), 2), cells(work, 2));
});

test("a pasted column outlasts the loss of one of its lines", () => {
  const pasted = enter(read(), 0, 2, "1\n2\n3\n4");
  assert.deepEqual(cells(continued(pasted, read([2, 4, 5])), 2), ["1", "3", "4"]);
});

function emptySheet() {
  const props = { work: emptyWork(), replaceTable: (work) => (props.work = work) };
  return [new TableEditor(props, [0, 1], true), props];
}

test("new rows that could be one column or two are pasted only once the user has said", () => {
  for (const text of ["1,2\n2,4", "1 200\n2 410", "dose,od\n1,5\n2,5", "1;2,5\n2;4"]) {
    const [sheet, props] = emptySheet();
    assert.match(sheet.paste({ row: 0, column: 0 }, text).message, /one cell or several/);
    assert.equal(props.work.table.lines.length, 0);
  }
  const [sheet, props] = emptySheet();
  const [, [, asOneColumn]] = sheet.paste({ row: 0, column: 0 }, "1,2\n2,4").offers;
  asOneColumn();
  sheet.paste({ row: 0, column: 1 }, "3,5\n4,5");
  assert.deepEqual(
    [0, 1].flatMap((at) => cells(props.work, at)),
    ["1.2", "2.4", "3.5", "4.5"],
  );
});

test("a comma before three digits is a decimal one for someone who has typed such a comma", () => {
  const [sheet, props] = emptySheet();
  assert.ok(sheet.type({ row: 0, column: 1 }, "1,003").isRefusal);
  sheet.type({ row: 0, column: 1 }, "0,251");
  assert.match(sheet.type({ row: 1, column: 1 }, "1,003").message, /taken as 1.003/);
  assert.deepEqual(cells(props.work, 1), ["0.251", "1.003"]);
  assert.ok(emptySheet()[0].type({ row: 0, column: 1 }, "1,003").isRefusal);
});

test("sums of money do not become categories", () => {
  assert.throws(() => typed("1\t$5\n2\t€ 7"), /“\$5” \(y, row 1\) is not a number/);
});

test("the picture stays on columns that are renamed", () => {
  const work = read();
  Object.assign(work.choices, { plotted: "dose", viewpoint: { by: "site" } });
  const { choices } = edited(work, [
    { do: "rename", column: "dose", name: "nitrogen" },
    { do: "rename", column: "site", name: "field" },
  ]);
  assert.deepEqual([choices.plotted, choices.viewpoint.by], ["nitrogen", "field"]);
});

test("a row that has gone has no text, and cannot be selected from a figure that still shows it", () => {
  const work = typed("a\tb\n1\tone\n2\ttwo");
  const editor = new Editor({ requestUpdate() {} }, () => {});
  editor.start(work);
  editor.select(1);
  assert.equal(editor.selected, 1);
  editor.select(2);
  assert.equal(editor.selected, null);
  assert.deepEqual(
    work.table.columns.map((column) => cellText(column, 2)),
    ["", ""],
  );
});
