/** The small files with fixed names that go beside fitscope.js. */
import { existsSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { SILENCE_SECONDS } from "../../runtime/watchdog.ts";
import { TARGET } from "./browsers.ts";
import { filesIn, write } from "./paths.ts";
import { compileCss } from "./styles.ts";

/** No script can speak for one that has not come, so this shows itself after a wait. */
const OVERDUE =
  'content:"The script for this figure has not loaded. Check the connection, and that scripts are allowed.";' +
  `display:block;padding:1em;animation:fitscope-overdue ${SILENCE_SECONDS}s`;

/** Each element's height, held by CSS alone until the script has defined it. */
function reservations(): string {
  const elements = filesIn("web/widgets").filter((file) => file.endsWith("/element.ts"));
  const rules = elements.map((file) => {
    const source = readFileSync(`web/widgets/${file}`, "utf8");
    // One whose height depends on its content has a style sheet for that.
    const own = `web/widgets/${file.replace("element.ts", "undefined.css")}`;
    const [, tag, wide, narrow] = /@tag (\S+).*heights: \[(\d+), (\d+)\]/s.exec(source) ?? [];
    if (!tag) throw new Error(`web/widgets/${file} needs a @tag and its heights.`);
    // A percentage of padding is one of the column's width, so this switches at 600 px.
    const padding = `var(--fitscope-height,clamp(${wide}px,(600px - 100%)*999,${narrow}px))`;
    const room = `display:block;height:0;box-sizing:content-box;overflow:hidden;padding-bottom:${padding}`;
    const held = existsSync(own) ? readFileSync(own, "utf8") : `${tag}:not(:defined){${room}}\n`;
    return `${held}${tag}:not(:defined)::before{${OVERDUE}}\n`;
  });
  return `${rules.join("")}@keyframes fitscope-overdue{from,to{visibility:hidden;height:0;padding:0}}\n`;
}

export async function writeCompanions(dist: string): Promise<void> {
  write(`${dist}/fitscope.css`, reservations() + compileCss("web/prose/scene.css"));
  await build({
    entryPoints: ["web/pages/classic/*.ts"],
    outdir: dist,
    bundle: true,
    minify: true,
    target: TARGET,
    format: "iife",
  });
}
