/** Bundle the scripts: the worker, the elements, each page's own, and the package's command. */
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import { filesIn, write } from "./paths.ts";
import type { PythonManifest } from "./python.ts";

const ELEMENTS = "web/fitscope.ts";

/** Makes `import x from "fitscope:NAME"` give a value from the build. */
const provide = (name: string, value: unknown): Plugin => ({
  name,
  setup(bundler) {
    const filter = new RegExp(`^fitscope:${name}$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: name }));
    bundler.onLoad({ filter, namespace: name }, () => ({
      contents: JSON.stringify(value),
      loader: "json",
    }));
  },
});

/** A style sheet that a script imports is text, for a shadow root. */
const stylesAsText: Plugin = {
  name: "styles",
  setup(bundler) {
    bundler.onResolve({ filter: /\.css$/ }, ({ path, kind, resolveDir }) =>
      kind === "import-statement" ? { path: join(resolveDir, path), suffix: "?text" } : undefined,
    );
    bundler.onLoad({ filter: /\.css$/ }, async ({ path, suffix }) => {
      if (!suffix) return undefined;
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

/**
 * esbuild makes a chunk for each set of entry points that share a file, which would cut the first
 * download into twenty pieces. If every lazy import brings in the elements too, they stay as one.
 */
const elementsInOneChunk: Plugin = {
  name: "one-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /\.ts$/ }, ({ path, kind, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: relative(".", join(resolveDir, path)), namespace: "lazy" }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${ELEMENTS}"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
};

/** For each entry point's name, its output file followed by the chunks that it imports. */
export type Bundles = Record<string, string[]>;

function bundlesIn({ outputs }: Metafile, entries: string[]): Bundles {
  return Object.fromEntries(
    Object.entries(outputs)
      .filter(([, { entryPoint }]) => entryPoint && entries.includes(entryPoint))
      .map(([file, { entryPoint, imports }]) => {
        const chunks = imports.filter(({ kind }) => kind === "import-statement");
        const files = [file, ...chunks.map(({ path }) => path)];
        return [basename(entryPoint ?? ""), files.map((path) => basename(path))];
      }),
  );
}

/** Every file that has gone into a bundle. */
export const bundled = new Set<string>();

async function buildAndNote(options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({ bundle: true, format: "esm", ...options, metafile: true });
  for (const input of Object.keys(metafile.inputs)) bundled.add(input);
  return metafile;
}

async function forBrowser(entries: string[], options: BuildOptions): Promise<Bundles> {
  const metafile = await buildAndNote({
    entryPoints: entries,
    target: "es2022",
    minify: true,
    legalComments: "none",
    entryNames: "[name]-[hash]",
    ...options,
  });
  return bundlesIn(metafile, entries);
}

export async function bundle(dist: string, { runtime, site }: PythonManifest): Promise<Bundles> {
  const outdir = `${dist}/assets`;
  const { "worker.ts": worker } = await forBrowser(["web/runtime/worker.ts"], {
    outdir,
    external: ["node:*", "ws"],
    plugins: [provide("runtime", runtime)],
  });
  const pages = filesIn("web/pages").filter((file) => /^[^/]+\.(ts|css)$/.test(file));
  const bundles = await forBrowser([ELEMENTS, ...pages.map((file) => `web/pages/${file}`)], {
    outdir,
    splitting: true,
    plugins: [provide("site", { ...site, worker: worker[0] }), stylesAsText, elementsInOneChunk],
  });
  // The one script with a fixed name. It lists every chunk, so that they download side by side.
  const imports = bundles["fitscope.ts"].map((file) => `import "./assets/${file}";\n`);
  write(`${dist}/fitscope.js`, imports.join(""));
  await buildAndNote({
    entryPoints: ["web/tools/cli/command.ts"],
    outfile: "bin/fitscope.js",
    platform: "node",
  });
  return bundles;
}
