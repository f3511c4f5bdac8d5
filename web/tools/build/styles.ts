/** Style sheets, rewritten for the oldest browsers: no nesting, no `light-dark()`, and prefixes. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { transform } from "lightningcss";
import { OLDEST_BROWSERS } from "./browsers.ts";

const targets = Object.fromEntries(
  Object.entries(OLDEST_BROWSERS).map(([name, [major, minor]]) => [
    name === "ios" ? "ios_saf" : name,
    (major << 16) | (minor << 8),
  ]),
);

export const compileCss = (filename: string, css = readFileSync(filename, "utf8")): string =>
  transform({ filename, code: Buffer.from(css), targets, minify: true }).code.toString();

/**
 * What replaces `light-dark()` follows `color-scheme` only where a style sheet sets that, so a
 * script must switch an attribute, and not the property.
 */
export const styles: Plugin = {
  name: "styles",
  setup(bundler) {
    // A style sheet that a script imports is text, for a shadow root.
    bundler.onResolve({ filter: /\.css$/ }, ({ path, kind, resolveDir }) =>
      kind === "import-statement" ? { path: join(resolveDir, path), suffix: "?text" } : undefined,
    );
    bundler.onLoad({ filter: /\.css$/ }, ({ path, suffix }) => ({
      contents: compileCss(path),
      loader: suffix ? "text" : "css",
    }));
  },
};
