#!/usr/bin/env node
/** The `fitscope` command. */
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { version } from "../../../package.json";
import { copySite } from "./copy.ts";
import { openInBrowser, serve } from "./serve.ts";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));

const HELP = `Fitscope ${version}: linear regression that you can touch

  fitscope serve [FILE]   Open the tour, or the studio on a CSV or text file,
                          or on a workbook (xlsx, xls, xlsb, ods).
                          Only this computer can reach it.
      --port NUMBER       The first port to try (8000).
      --no-open           Print the address, and start no browser.

  fitscope copy DIR       Put the site's files in DIR, such as a blog's static/fitscope.
                          Run it again to upgrade. It replaces only what it wrote itself.

  fitscope --help, fitscope --version`;

async function serveCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { port: { type: "string", default: "8000" }, "no-open": { type: "boolean" } },
  });
  if (positionals.length > 1) throw new Error("serve opens one file. Quote a name with spaces.");
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) {
    throw new Error(`--port is "${values.port}", but must be a whole number up to 65535.`);
  }
  const address = await serve(DIST, Number(values.port), positionals[0]);
  console.log(`Fitscope is at ${address} (Ctrl+C stops it)`);
  const [wanted, taken] = [Number(values.port), Number(new URL(address).port || 80)];
  if (wanted && taken !== wanted) {
    console.log(
      `Port ${wanted} is in use. Work that the studio stored there is safe, and the studio links to it: a browser keeps each port's apart.`,
    );
  }
  if (!values["no-open"]) openInBrowser(address);
}

function copyCommand(args: string[]): void {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const [folder] = positionals;
  if (!folder || positionals.length > 1) {
    throw new Error("copy needs one folder, as in: fitscope copy static/fitscope");
  }
  const { written, removed, retired, kept, backup } = copySite(DIST, folder);
  console.log(
    `Fitscope ${version} is in ${folder} (${written} files written, ${removed} removed).`,
  );
  if (retired) {
    console.log(
      `${retired} files of earlier releases stay for a year, for readers who have those open or cached.`,
    );
  }
  if (backup) console.log(`The folder had been copied by hand. What was replaced is in ${backup}.`);
  for (const file of kept) console.log(`${file} is no longer needed. It was changed, so it stays.`);
  console.log(`Where that folder is served as /fitscope/, this puts a figure in a page:

  <script type="module" src="/fitscope/fitscope.js"></script>
  <fitscope-fit example="line"></fitscope-fit>`);
}

const [command = "help", ...args] = process.argv.slice(2);
try {
  if (command === "help" || [command, ...args].some((word) => /^(-h|--help)$/.test(word))) {
    console.log(HELP);
  } else if (command === "--version") console.log(version);
  else if (command === "serve") await serveCommand(args);
  else if (command === "copy") copyCommand(args);
  else throw new Error(`There is no command "${command}".\n\n${HELP}`);
} catch (error) {
  console.error(`fitscope: ${(error as Error).message}`);
  process.exitCode = 1;
}
