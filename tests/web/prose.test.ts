import assert from "node:assert/strict";
import { test } from "node:test";
import { lookUp, writer } from "../../web/prose/results.ts";

const RESULT = {
  n: 1200,
  r2: null,
  names: ["age", "Sepal.Width"],
  lasso: { coef: [0, -2.5], r2: 0.5134 },
  groups: [
    { name: "1", slope: 7 },
    { name: "Gentoo", slope: 0.2 },
  ],
  robust: [{ method: "huber", slope: 0.35 }],
};

const said = (path: string, format: string | null = null): string =>
  writer(format)(lookUp(RESULT, path));

test("a path goes through fields, places and names", () => {
  assert.equal(said("lasso.r2"), "0.513");
  assert.equal(said("lasso.coef.-1"), "−2.50");
  assert.equal(said("lasso.coef[Sepal.Width]"), "−2.50");
  assert.equal(said("groups.Gentoo.slope"), "0.200");
  assert.equal(said("robust.huber.slope"), "0.350");
  assert.equal(said("names.length"), "2");
});

test("a name that looks like a place is a name", () => {
  assert.equal(said("groups.1.slope"), "7");
  assert.equal(said("groups.0.slope"), "7");
});

test("what the present data does not have is a dash", () => {
  for (const path of ["r2", "r2.more", "lasso.coef.9", "lasso.coef.bmi", "groups.Adelie.slope"]) {
    assert.equal(said(path, ".2f"), "—", path);
  }
  assert.equal(writer(null)(Number.NaN), "—");
});

test("numbers take a format, and other values are written as words", () => {
  assert.equal(said("n"), "1,200");
  assert.equal(said("lasso.r2", ".0%"), "51%");
  assert.equal(said("lasso.coef", ".1f"), "0.0 and −2.5");
  assert.equal(said("names", ".1f"), "age and Sepal.Width");
  assert.deepEqual([[], true].map(writer(null)), ["none", "yes"]);
});

test("a mistake says what there is to choose from", () => {
  assert.throws(() => said("lasso.R2"), /result.lasso has no "R2". Choose from coef, r2/);
  assert.throws(() => said("lasso"), /several parts. Choose from coef, r2/);
  assert.throws(() => said("groups"), /several parts. Choose from name, slope/);
  assert.throws(() => said("n.size"), /result.n is one value/);
  assert.throws(() => said("constructor"), /has no "constructor"/);
  assert.throws(() => writer("two places"), /"two places" is not one such as .2f/);
});
