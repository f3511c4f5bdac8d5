/** What becomes of `import("./name.ts")`: a script of its own, loaded by runtime/scripts.ts. */
import { readFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { write } from "./paths.ts";

const LOADER = resolve("web/runtime/scripts.ts");
const LAZY_IMPORT = /\bimport\("\.[^"]+"\)/g;

/** The files that one of the bundler's outputs imports before it runs. */
export const staticImports = ({ outputs }: Metafile, file: string): string[] =>
  outputs[file].imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path);

/** The first half, before the files have names: wraps each lazy import in a call of the loader. */
export const lazyImports = (elements: string): Plugin => ({
  name: "lazy-imports",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const wrapped = source.replace(LAZY_IMPORT, "importScript($&)");
      if (wrapped === source) return undefined;
      const contents = `import { importScript } from ${JSON.stringify(LOADER)};${wrapped}`;
      return { contents, loader: "ts" };
    });
    // esbuild makes a chunk for each set of entry points that share a file, which would cut the first
    // download into twenty pieces. If every lazy import brings in the elements too, they stay as one.
    bundler.onResolve({ filter: /\.ts$/ }, ({ path, kind, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: relative(".", join(resolveDir, path)).replaceAll(sep, "/"), namespace: "lazy" }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${elements}"; export * from ${JSON.stringify(`./${path}`)};`,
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
