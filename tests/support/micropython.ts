/** Answers each line of its input, a view and its state, as the small worker would. */
import { createInterface } from "node:readline";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript";
import { fromMessage, fromText, toText } from "../../web/data/codec.ts";
import { HeldArrays } from "../../web/runtime/held-arrays.ts";
import { connectSmall } from "../../web/runtime/small-bridge.ts";
import { smallSources } from "../../web/tools/build/small-python.ts";

// Each interpreter takes over some globals, so the one that finds the sources must come first.
const sources = await smallSources();
const call = connectSmall(await loadMicroPython(), sources);
const held = new HeldArrays();

for await (const line of createInterface(process.stdin)) {
  const { view, state } = fromText<{ view: string; state: object }>(line);
  const [json, ...arrays] = call(held.request(held, view, state));
  console.log(toText(fromMessage(json, arrays)));
}
