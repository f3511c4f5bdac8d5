/** The small worker: MicroPython, with just the views of a straight line. */
import small from "fitscope:small";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript";
import { withHandover } from "./boot/handover.ts";
import { Downloads } from "./runtime-files.ts";
import { onLoading, serve, signal } from "./serve.ts";
import { connectSmall } from "./small-bridge.ts";

let call: ReturnType<typeof connectSmall>;

serve({
  async start(cache) {
    const compiled = new Downloads([small.wasm], cache, onLoading).wasm(small.wasm);
    call = connectSmall(await withHandover(compiled, loadMicroPython), small.sources);
  },

  async call(request) {
    signal({ signal: "working" });
    return call(request);
  },
});
