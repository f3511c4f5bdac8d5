import assert from "node:assert/strict";
import { test } from "node:test";
import { lookOf } from "../../web/plot/groups.ts";
import { ticksOf } from "../../web/plot/scales.ts";

const texts = (axis) => ticksOf(axis, 4).map(([, text]) => text);

test("an axis writes all of its ticks in one notation", () => {
  assert.deepEqual(texts({ domain: [0, 1.6e7] }), ["0", "5e6", "1e7", "1.5e7"]);
  assert.deepEqual(texts({ domain: [0, 1.6e6] }), ["0", "500,000", "1,000,000", "1,500,000"]);
  assert.deepEqual(texts({ domain: [0, 1.6e-4] }), ["0", "5e−5", "1e−4", "1.5e−4"]);
  assert.deepEqual(texts({ domain: [9, 2e4], log: true }), ["10", "100", "1,000", "10,000"]);
  assert.deepEqual(texts({ domain: [9, 2e8], log: true }), ["10²", "10⁴", "10⁶", "10⁸"]);
});

test("a wide log axis of two decades has ticks between its powers of ten", () => {
  const values = ticksOf({ domain: [0.7, 90], log: true }, 10).map(([value]) => value);
  assert.deepEqual(values, [1, 2, 5, 10, 20, 50]);
});

test("no two of twelve groups look alike", () => {
  const looks = Array.from({ length: 12 }, (_, group) => JSON.stringify(lookOf(group)));
  assert.equal(new Set(looks).size, 12);
});

test("three years have no ticks between them", () => {
  assert.deepEqual(texts({ domain: [2006.9, 2009.1] }), ["2007", "2008", "2009"]);
});
