import assert from "node:assert/strict";
import { test } from "node:test";
import { unlessStalled } from "../../web/runtime/watchdog.ts";

test("a slow download lasts as long as it keeps coming, and no longer", async ({ mock }) => {
  mock.timers.enable({ apis: ["setInterval"] });
  const pass = (seconds: number) => {
    for (let second = 0; second < seconds; second++) mock.timers.tick(1000);
  };
  let onPiece = () => {};
  const outcome = unlessStalled("a.csv", (onLife) => {
    onPiece = onLife;
    return new Promise(() => {});
  }).catch((error) => error.message);
  const now = () => Promise.race([outcome, new Promise((next) => setImmediate(next, "waiting"))]);
  for (let piece = 0; piece < 10; piece++) {
    pass(20);
    onPiece();
  }
  assert.equal(await now(), "waiting");
  pass(30);
  assert.match(await now(), /a\.csv has stalled/);
});
