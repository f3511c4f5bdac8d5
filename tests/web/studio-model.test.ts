import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { finding } from "../../web/studio/sections/findings.ts";
import {
  explaining,
  remodelled,
  suggested,
  ticking,
  unticking,
  withMethod,
} from "../../web/studio/state/choices.ts";
import { asChangeOf, formulaText } from "../../web/studio/state/formula.ts";
import { LOG, modelOn, variableOf } from "../../web/studio/state/model.ts";
import { reformed, withTerms } from "../../web/studio/state/terms.ts";
import type { Choices } from "../../web/studio/state/work.ts";
import { fromFile } from "../../web/studio/storage/portable.ts";
import { openWork } from "../../web/studio/storage/schema.ts";

const columns = ["a", "b", "c", "y"].map((name) => ({ name }));
const [a, b, c, y] = [0, 1, 2, 3].map((at) => variableOf(at));
const start = suggested({ response: 3, label: null, reasons: ["", "", "", ""] });
const text = ({ model }: Choices): string => formulaText(model, columns);
const after = (choices: Choices, change: Partial<Choices>): Choices => ({ ...choices, ...change });
const withProduct = after(start, remodelled(start, { terms: [[a], [b], [c], [a, b]] }));

const fixture = (name: string) => fromFile(new Blob([readFileSync(`tests/fixtures/${name}`)]));

test("a formula is short where that leaves the terms in their order", () => {
  const of = (...terms) => formulaText(modelOn(y, terms), columns);
  assert.equal(of([a], [b], [c], [a, b], [a, c]), "y ~ a * b + c + a:c");
  assert.equal(of([a], [b], [c], [a, c], [a, b]), "y ~ a + b + c + a:c + a:b");
  assert.equal(of([a], [a, b]), "y ~ a + a:b");
  assert.equal(of(), "y ~ 1");
  assert.equal(formulaText({ ...modelOn(y, [[a]]), intercept: false }, columns), "y ~ 0 + a");
});

test("a long model is told by how it differs from another, if that is brief", () => {
  const columns = [..."yabcdefg"].map((name) => ({ name }));
  const on = (response: number, ...places: number[]) =>
    modelOn(
      variableOf(response),
      places.map((at) => [variableOf(at)]),
    );
  const told = (model: ReturnType<typeof on>) =>
    asChangeOf("A", on(0, 1, 2, 3, 4, 5), model, columns);
  assert.equal(told(on(0, 1, 2, 4, 5, 6)), "A −\u00a0c +\u00a0f");
  assert.equal(told(on(0, 5, 4, 3, 2, 1)), "The terms of A");
  for (const other of [on(0, 1, 2), on(0, 3, 4, 5, 6, 7), on(7, 1, 2, 3, 4, 5)]) {
    assert.equal(told(other), undefined);
  }
});

test("a name is only ever a name", () => {
  const names = ["$1 + $&", "a`b\\", "2nd", "größe"].map((name) => ({ name }));
  const model = modelOn(y, [[{ form: "I($2/$1)", columns: [0, 1] }], [c]]);
  assert.equal(formulaText(model, names), "größe ~ I(`a\\`b\\\\`/`$1 + $&`) + `2nd`");
});

test("a column leaves with its interactions, and comes back in its place and its form", () => {
  const logged = after(
    withProduct,
    remodelled(withProduct, { terms: reformed(withProduct.model.terms, a, LOG) }),
  );
  assert.equal(text(logged), "y ~ log(a) * b + c");
  const without = after(logged, unticking(logged, [0]));
  assert.equal(text(without), "y ~ b + c");
  assert.equal(text(after(without, ticking(without, [0, 1]))), "y ~ log(a) + b + c");
});

test("no click makes a term twice", () => {
  assert.deepEqual(withTerms([[a], [b], [a, b]], [[b, a]]), [[a], [b], [a, b]]);
  assert.deepEqual(reformed([[a], [variableOf(0, LOG)]], a, LOG), [[variableOf(0, LOG)]]);
});

test("a predictor that becomes the response changes places with the old one", () => {
  assert.equal(text(after(withProduct, explaining(withProduct, 0))), "a ~ b + c + y");
  const without = after(start, unticking(start, [0]));
  assert.equal(text(after(without, explaining(without, 0))), "a ~ b + c");
});

test("a rule for λ outlasts a change of method or response, and a λ set by hand does not", () => {
  for (const [penalty, kept] of [
    ["1se", "1se"],
    [3, "min"],
  ] as const) {
    const lasso = after(start, withMethod(start, { name: "lasso", penalty }));
    assert.equal(after(lasso, unticking(lasso, [0])).model.method.penalty, penalty);
    assert.equal(withMethod(lasso, { name: "ridge" }).model.method.penalty, kept);
    assert.equal(remodelled(lasso, { response: variableOf(3, LOG) }).model.method.penalty, kept);
  }
});

test("version 1's model is the same model as a formula", async () => {
  const { table, choices } = await fixture("studio-1.fitscope");
  assert.equal(
    formulaText(choices.model, table.columns),
    "log(`yield kg`) ~ sown + `watered at` + soil + factor(beds) + log(`compost kg`) + poly(`sun hours`, 2)",
  );
});

test("version 1 keeps the form of a column that is not in use", async () => {
  const { table } = await fixture("studio-1.fitscope");
  const setting = { use: false, form: "plain", degree: 1, baseline: null, typed: null, reason: "" };
  const settings = table.columns.map(() => setting).with(5, { ...setting, form: "log", degree: 3 });
  const rest = {
    label: null,
    excluded: new Int32Array(),
    method: null,
    penalty: "1se",
    plotted: null,
  };
  const choices = { response: 8, logResponse: false, settings, ...rest };

  const work = openWork(1, { table, choices });
  const { model } = after(work.choices, ticking(work.choices, [5]));
  assert.equal(formulaText(model, table.columns), "`yield kg` ~ poly(log(`compost kg`), 3)");
  assert.deepEqual([model.method.name, model.method.penalty], [null, "1se"]);
});

test("version 2 opens with its interactions, weights and method", async () => {
  const { table, choices } = await fixture("studio-2.fitscope");
  assert.equal(
    formulaText(choices.model, table.columns),
    "sqrt(`yield kg`) ~ 0 + soil * log(`compost kg`) + I(`sun hours`/beds)",
  );
  assert.deepEqual(choices.model.weights, variableOf(5, "1/$1^2"));
  assert.equal(choices.model.method.name, "quantile");
});

test("a model that names a column which the table lacks is damaged", async () => {
  const { table, choices } = await fixture("studio-1.fitscope");
  for (const weights of [variableOf(9), variableOf(5, "$2"), variableOf(5, "$0")]) {
    const work = { table, choices: { ...choices, model: { ...choices.model, weights } } };
    assert.throws(() => openWork(2, work), /damaged/);
  }
});

const summary = (p: number, adj_r2 = 0.78, tested = 2) =>
  finding({
    ...{ method: { name: "ols" }, names: ["a", "b"], response: "y", n: 30, df: 3, intercept: true },
    ...{ r2: 0.8, adj_r2, estimate: [0, 1, 1], unit: [1, 1] },
    ...{ clear: { features: [], tested }, overall: { p } },
  });

test("terms that matter only together are not summed up as none that matters", () => {
  assert.match(summary(0.001), /variation in y\. The terms matter together/);
  assert.match(summary(0.3), /No predictor has a 95% interval that excludes zero/);
});

test("terms that have no interval are not said to have one that includes zero", () => {
  assert.match(summary(0.001, 0.78, 1), /by the F test\. Some terms have no 95% interval/);
  assert.match(summary(0.3, 0.78, 1), /variation in y\. Some terms have no 95% interval/);
});

test("an R² that owes much to the number of terms comes with the adjusted one", () => {
  assert.match(summary(0.3, 0.35), /explains 80% of the variation in y, or 35% once adjusted/);
});
