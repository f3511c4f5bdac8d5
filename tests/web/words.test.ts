import assert from "node:assert/strict";
import { test } from "node:test";
import { paragraphOf } from "../../web/data/notes.ts";
import { textColumn } from "../../web/data/table.ts";
import { nameOf, tagOf } from "../../web/widgets/diagnostics/words.ts";

test("sentences are joined by one space, and empty ones are passed over", () => {
  assert.equal(paragraphOf(["", "It fits.", "", "2 rows are out."]), "It fits. 2 rows are out.");
  assert.equal(paragraphOf([]), "");
});

test("two sentences never run together into one number", () => {
  assert.equal(paragraphOf(["It is 0.", "5 rows are out."]), "It is 0. Also, 5 rows are out.");
});

test("a plot calls a row by its name, but not by a category that many share", () => {
  const [named, sorted] = ["Ash Elm Fir Oak", "tree tree bush bush"].map((words) => ({
    columns: [textColumn("plant", words.split(" "))],
  }));
  assert.equal(tagOf(named, 2), "Fir");
  assert.equal(tagOf(sorted, 2), "row 3");
  assert.equal(nameOf(sorted, 2), "bush (row 3)");
});
