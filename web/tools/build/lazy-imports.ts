/** What becomes of `import("./name.ts")`: a script of its own, loaded by runtime/scripts.ts. */
import { readFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { write } from "./paths.ts";

const LOADER = resolve("web/runtime/scripts.ts");
const LAZY_IMPORT = /\bimport\("\.[^"]+"\)/g;
/** With what they import, these are the parts that nearly every figure is made of. */
const FIGURE_PARTS = [
  "web/data/notes.ts",
  "web/plot/axes.ts",
  "web/plot/gestures.ts",
  "web/plot/lines.ts",
  "web/plot/text.ts",
  "web/widgets/base/figure.ts",
  "web/widgets/controls/names.ts",
  "web/widgets/controls/typed-number.ts",
];

/** The files that one of the bundler's outputs imports before it runs. */
export const staticImports = ({ outputs }: Metafile, file: string): string[] =>
  outputs[file].imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path);

const fromRoot = (path: string): string => relative(".", path).replaceAll(sep, "/");

const importsOf = (files: string[]): string =>
  files.map((file) => `import ${JSON.stringify(resolve(file))};`).join("");

/**
 * The first half, before the files have names: wraps each lazy import in a call of the loader.
 *
 * esbuild makes a chunk for each set of entry points that share a file, which would cut a figure
 * into twenty pieces that compress badly. So each page's script and each lazy one also imports what
 * is loaded along with it in any case, and those files stay together.
 */
export const lazyImports = (elements: string, pages: string[]): Plugin => ({
  name: "lazy-imports",
  setup(bundler) {
    const common = importsOf([elements, ...FIGURE_PARTS]);
    bundler.onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const wrapped = source.replace(LAZY_IMPORT, "importScript($&)");
      const head = [
        pages.includes(fromRoot(path)) ? common : "",
        wrapped === source ? "" : `import { importScript } from ${JSON.stringify(LOADER)};`,
      ];
      return { contents: head.join("") + wrapped, loader: "ts" };
    });
    bundler.onResolve({ filter: /\.ts$/ }, ({ path, kind, resolveDir, importer }) => {
      if (kind !== "dynamic-import") return undefined;
      const isPartOfFigure = basename(importer) === "figure.ts" && path.startsWith("./");
      const pluginData = isPartOfFigure ? importsOf([importer]) : "";
      return { path: fromRoot(join(resolveDir, path)), namespace: "lazy", pluginData };
    });
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path, pluginData: figure }) => ({
      contents: `${common}${figure} export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
});

/**
 * The second half: puts in each import's place the list of its files, but for those that every
 * page has `loaded`. A script's hash already covers those of all the files that it can lead to.
 */
export function listLazyFiles(metafile: Metafile, folder: string, loaded: string[]): void {
  const filesOf = (lazyImport: string): string => {
    const file = `${folder}/${basename(lazyImport.split('"')[1])}`;
    const names = [file, ...staticImports(metafile, file)].map((path) => basename(path));
    return JSON.stringify(names.filter((name) => !loaded.includes(name)));
  };
  for (const [file, { imports }] of Object.entries(metafile.outputs)) {
    if (!imports.some(({ kind }) => kind === "dynamic-import")) continue;
    write(file, readFileSync(file, "utf8").replace(LAZY_IMPORT, filesOf));
  }
}
