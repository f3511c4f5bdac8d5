/** Answers each line of its input, a view and its state, as the small worker would. */
import { createInterface } from "node:readline";
import { fromMessage, fromText, toText } from "../../web/data/codec.ts";
import { HeldArrays } from "../../web/runtime/held-arrays.ts";
import { startSmall } from "../../web/tools/build/small-python.ts";

const { call } = await startSmall();
const held = new HeldArrays();

for await (const line of createInterface(process.stdin)) {
  const { view, state } = fromText<{ view: string; state: object }>(line);
  const [json, ...arrays] = call(held.request(held, view, state));
  console.log(toText(fromMessage(json, arrays)));
}
