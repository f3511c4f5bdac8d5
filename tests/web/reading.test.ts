import assert from "node:assert/strict";
import { test } from "node:test";
import { sampleOf } from "../../web/data/sample.ts";
import { type Column, levelText, textColumn } from "../../web/data/table.ts";
import { continued, optionsAt } from "../../web/studio/import/parts.ts";
import { excerpt } from "../../web/studio/reading/excerpt.ts";
import { suggested } from "../../web/studio/state/choices.ts";
import { formulaText } from "../../web/studio/state/formula.ts";
import { LOG, modelOn, variableOf } from "../../web/studio/state/model.ts";
import { describeHoldout } from "../../web/studio/state/pins.ts";
import type { Source, Work } from "../../web/studio/state/work.ts";

const file = new Blob([]);

const numbers = (name: string): Column => ({ name, kind: "number", values: new Float64Array(3) });

function read(columns: Column[], lines: number[], sheet = "A"): Work & { source: Source } {
  return {
    table: { name: "book", columns, lines: Int32Array.from(lines), skipped: [], notes: [] },
    choices: suggested({
      response: columns.length - 1,
      label: null,
      reasons: columns.map(() => ""),
    }),
    source: { file, name: "book", options: { sheet }, found: { sheet, table: 1 } },
  };
}

function modelled(): Work & { source: Source } {
  const work = read([numbers("x"), textColumn("g", ["b", "c", "d"]), numbers("y")], [2, 3, 4]);
  work.source.options.keep = [4];
  work.choices.excluded = Int32Array.of(1);
  work.choices.model = {
    ...modelOn(variableOf(0), [
      [variableOf(1)],
      [variableOf(2, LOG)],
      [variableOf(1), variableOf(2, LOG)],
    ]),
    weights: variableOf(2, "1/$1"),
    baselines: [[1, 1]],
  };
  return work;
}

test("a model follows its columns, categories and lines into another reading", () => {
  const columns = [numbers("y"), textColumn("g", ["a", "b", "c"]), numbers("x"), numbers("z")];
  const { choices } = continued(modelled(), read(columns, [3, 4, 5]));
  assert.equal(formulaText(choices.model, columns), "x ~ g * log(y) + z");
  assert.deepEqual(choices.model.baselines, [[1, 2]]);
  assert.deepEqual(choices.model.weights, variableOf(0, "1/$1"));
  assert.deepEqual([...choices.excluded], [0]);
});

test("pins and held-out rows follow their columns, and a pin goes with its response", () => {
  const work = modelled();
  const pin = (response: number, predictor: number) => {
    const model = modelOn(variableOf(response), [[variableOf(predictor)]]);
    return { ...model, method: { ...model.method, name: "huber" as const } };
  };
  work.choices.pins = [pin(2, 0), pin(0, 1)];
  work.choices.holdout = { kind: "column", column: 1, text: "c" };
  const columns = [textColumn("g", ["a", "b", "c"]), numbers("x")];
  const { choices } = continued(work, read(columns, [2, 3, 4]));
  const formulas = choices.pins?.map((each) => formulaText(each, columns));
  assert.deepEqual(formulas, ["x ~ g"]);
  assert.deepEqual(describeHoldout(choices, columns), { kind: "column", column: 0, level: 2 });
});

test("a pin keeps its own baseline when the categories get other codes", () => {
  const work = modelled();
  const { model } = work.choices;
  const pin = { ...model, method: { ...model.method, name: "lasso" as const } };
  work.choices.pins = [{ ...pin, baselines: [[1, 2]] }];
  const columns = [numbers("x"), textColumn("g", ["a", "c", "d", "b"]), numbers("y")];
  const was = levelText(work.table.columns[1], 2);
  const { choices } = continued(work, read(columns, [2, 3, 4, 5]));
  const [[at, level]] = choices.pins?.[0].baselines ?? [];
  assert.equal(levelText(columns[at], level), was);
  assert.notDeepEqual(choices.model.baselines, [[at, level]]);
});

test("a column that has gone takes its interactions and its weights with it", () => {
  const columns = [numbers("x"), textColumn("g", ["b", "c", "d"])];
  const { model } = continued(modelled(), read(columns, [2, 3, 4])).choices;
  assert.deepEqual([formulaText(model, columns), model.weights], ["x ~ g", null]);
});

test("a column that another encoding renames keeps its part in the model", () => {
  const columns = [numbers("х"), textColumn("г", ["b", "c", "d"]), numbers("у")];
  assert.deepEqual(continued(modelled(), read(columns, [2, 3, 4])).choices, modelled().choices);
});

test("another sheet starts afresh, and the first comes back as it was left", () => {
  const first = modelled();
  const other = read([numbers("p"), numbers("q"), numbers("r")], [2, 3, 4], "B");
  const second = continued(first, other);
  assert.deepEqual(second.choices, other.choices);
  assert.deepEqual(optionsAt({ sheet: "A" }, other.source, second), { sheet: "A", keep: [4] });
  assert.deepEqual(continued(second, read(first.table.columns, [2, 3, 4])).choices, first.choices);
});

test("a sheet with the same columns takes the model, but not its excluded rows", () => {
  const { choices } = continued(modelled(), read(modelled().table.columns, [2, 3, 4], "B"));
  assert.deepEqual([choices.model, choices.excluded.length], [modelled().choices.model, 0]);
});

test("an excerpt has the file's ends and the edges of what is left out, and stays short", () => {
  const totals = { reason: "a total", lines: Int32Array.of(500, 1000) };
  assert.equal(excerpt(1000, [totals], []).join(" "), "1,6 499,501 999,1000");
  const everyOther = Int32Array.from({ length: 500_000 }, (_, i) => 2 * i + 2);
  assert.equal(excerpt(1e6, [{ reason: "blank", lines: everyOther }], []).length, 2);
});

test("a widget passes over a row counter, unless it is named or all there is", () => {
  const asides: [string, string][] = [["n", "a row counter"]];
  const table = { columns: ["n", "x", "y"].map(numbers), asides };
  assert.deepEqual(sampleOf(table, { most: 1 }).names, ["x"]);
  assert.deepEqual(sampleOf(table, { x: "n" }).names, ["n"]);
  assert.deepEqual(sampleOf({ columns: ["n", "y"].map(numbers), asides }, {}).names, ["n"]);
});
