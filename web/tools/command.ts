#!/usr/bin/env node
/** The `fitscope` command. */
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { listen, siteHandler } from "./serve.ts";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));

const { values } = parseArgs({
  allowPositionals: true,
  options: { port: { type: "string", default: "8000" } },
});
const address = await listen(siteHandler(DIST), Number(values.port));
console.log(`Fitscope is at ${address} (Ctrl+C stops it)`);
