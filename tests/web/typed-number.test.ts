import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber } from "../../web/widgets/controls/typed-number.ts";

test("a number is read with either decimal mark, and with its thousands grouped", () => {
  const cases = {
    "3,1": 3.1,
    "3.1": 3.1,
    " −0,125 ": -0.125,
    "1.125": 1.125,
    "1234,567": 1234.567,
    "3,": 3,
    ",5": 0.5,
    "2,5e-3": 0.0025,
    "−1.2e−5": -0.000012,
    "1,234.5": 1234.5,
    "1.234,5": 1234.5,
    "1,000,000": 1e6,
    "1.000.000": 1e6,
    "12\u202f500,25": 12500.25,
    "12'500": 12500,
  };
  for (const [text, value] of Object.entries(cases)) assert.deepEqual(readNumber(text), { value });
});

test("an empty box has no value, and a doubtful one says why it has none", () => {
  assert.deepEqual(readNumber(" "), { value: null });
  assert.deepEqual(readNumber("1,250"), { value: null, doubt: "Write 1250 or 1.250" });
  for (const text of ["1,2,3", "1,234,56", "1.2.3", "3 1", "0x10", "1e999", "Infinity", "5 kg"]) {
    assert.deepEqual(
      readNumber(text),
      { value: null, doubt: "Not understood", isNoNumber: true },
      text,
    );
  }
});
