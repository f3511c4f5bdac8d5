import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import * as v from "valibot";
import { fromBinary, toBinary } from "../../web/data/binary.ts";
import { fromMessage, fromText, toMessage, toText } from "../../web/data/codec.ts";
import { Format } from "../../web/data/format.ts";
import { toPointsFragment } from "../../web/data/points-link.ts";
import { textColumn } from "../../web/data/table.ts";
import { survivor } from "../support/damaged-links.ts";

const VALUE = {
  doubles: Float64Array.of(0.1, NaN, -1e-300, 1 / 3),
  nested: [{ singles: Float32Array.of(0.5, NaN) }, null, Int32Array.of(-1, 2 ** 31 - 1)],
  bytes: Uint8Array.of(9, 0, 255).subarray(1),
  none: new Float64Array(),
  // Users name their own columns, and those names can be keys.
  types: { $: "number", $array: "text", $kind: "Float64Array", length: "number" },
};

test("every form gives back every kind of array, and takes nothing else for one", async () => {
  const beside = [];
  const message = toMessage(VALUE, (array) => beside.push(array) - 1);
  assert.deepEqual(fromMessage(message, beside), VALUE);
  assert.deepEqual(fromText(toText(VALUE)), VALUE);
  assert.deepEqual(await fromBinary((await toBinary(VALUE)).stream()), VALUE);
});

test("the two stored forms are written byte for byte as version 1 wrote them", async () => {
  const file = readFileSync("tests/fixtures/studio-1.fitscope");
  const binary = gunzipSync(file.subarray("FITSCOPE 1\n".length));
  const again = await toBinary(await fromBinary(new Blob([binary]).stream()));
  assert.deepEqual(Buffer.from(await again.arrayBuffer()), binary);

  const [, word] = />1\.([\w-]+)</.exec(
    readFileSync("tests/fixtures/snippet-1-element.html", "utf8"),
  );
  const text = gunzipSync(Buffer.from(word, "base64url")).toString();
  // Its preview also holds single-precision arrays, which are still read but no longer written.
  const rest = (json: string) => json.replace(/"Float32Array","values":\[.*?\]/g, "");
  assert.equal(rest(toText(fromText(text))), rest(text));
});

const format = new Format(v.object({ names: v.array(v.string()) }), [
  ({ title }) => ({ name: title.trim() }),
  ({ name }) => ({ names: [name] }),
]);

test("contents pass through each migration from their own version on", () => {
  assert.equal(format.version, 3);
  assert.deepEqual(format.open(1, { title: " a " }), { names: ["a"] });
  assert.deepEqual(format.open(2, { name: " a " }), { names: [" a "] });
  assert.deepEqual(format.open(3, { names: [], later: true }), { names: [] });
});

test("a newer version is told apart from damage", () => {
  assert.throws(() => format.open(4, { names: [] }), { reason: "newer" });
  for (const version of [0, 1.5, NaN, "3", undefined]) {
    assert.throws(() => format.open(version, { names: [] }), { reason: "damaged" });
  }
  for (const version of [1, 2, 3]) {
    assert.throws(() => format.open(version, { title: 7 }), { reason: "damaged" });
  }
});

test("a damaged link or snippet is accepted, or else refused in words for the reader", async () => {
  const fixture = (name: string) => readFileSync(`tests/fixtures/${name}`);
  const column = (name: string) => ({ name, kind: "number", values: Float64Array.of(1, 2, 4) });
  const group = textColumn("g", ["a", "b", "a"]);
  const sound = [
    ...[1, 2].map((k) => `#work=${fixture(`studio-${k}.fitscope`).toString("base64url")}`),
    await toPointsFragment({ version: 1, x: column("x"), y: column("y"), group, logX: true }),
    />(1\.[\w-]+)</.exec(String(fixture("snippet-1-element.html")))[1],
  ];
  for (const text of sound) {
    let accepted = 0;
    for (let seed = 0; seed < 40; seed++) if (await survivor(text, seed)) accepted++;
    assert.ok(accepted > 0 && accepted < 35, `${accepted} of ${text.slice(0, 20)}`);
  }
});
