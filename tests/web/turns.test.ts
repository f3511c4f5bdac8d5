import assert from "node:assert/strict";
import { test } from "node:test";
import { BYTES_A_TURN, copyInTurns } from "../../web/data/turns.ts";

test("a copy made in turns has every value, in a buffer of its own that can be given away", async () => {
  const whole = Float64Array.from({ length: BYTES_A_TURN / 4 + 3 }, (_, i) => i / 3);
  const part = whole.subarray(1);
  const copy = await copyInTurns(part);
  assert.deepEqual(copy, part);
  assert.equal(copy.buffer.byteLength, part.byteLength);
  assert.deepEqual(await copyInTurns(new Int32Array()), new Int32Array());
});
