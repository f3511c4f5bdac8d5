/** The small files with fixed names that go beside fitscope.js. */
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { filesIn, write } from "./paths.ts";

/** Each element's height, held by CSS alone until the script has defined it. */
function reservations(): string {
  const elements = filesIn("web/widgets").filter((file) => file.endsWith("/element.ts"));
  return elements
    .map((file) => {
      const source = readFileSync(`web/widgets/${file}`, "utf8");
      const [, tag, wide, narrow] = /@tag (\S+).*heights: \[(\d+), (\d+)\]/s.exec(source) ?? [];
      if (!tag) throw new Error(`web/widgets/${file} needs a @tag and its heights.`);
      // A percentage of padding is one of the column's width, so this switches at 600 px.
      const padding = `var(--fitscope-height,clamp(${wide}px,(600px - 100%)*999,${narrow}px))`;
      return `${tag}:not(:defined){display:block;height:0;box-sizing:content-box;overflow:hidden;padding-bottom:${padding}}\n`;
    })
    .join("");
}

export async function writeCompanions(dist: string): Promise<void> {
  write(`${dist}/fitscope.css`, reservations());
  await build({
    entryPoints: ["web/pages/classic/*.ts"],
    outdir: dist,
    bundle: true,
    minify: true,
    format: "iife",
  });
}
