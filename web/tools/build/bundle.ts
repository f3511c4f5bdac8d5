/** Bundle the scripts: the workers, the elements, each page's own, and the package's command. */
import { basename } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { TARGET } from "./browsers.ts";
import { lazyImports, listLazyFiles, staticImports } from "./lazy-imports.ts";
import { filesIn, write } from "./paths.ts";
import type { PythonManifest } from "./python.ts";
import { quickerMicroPython } from "./small-python.ts";
import { styles } from "./styles.ts";

const ELEMENTS = "web/fitscope.ts";

/** Makes `import x from "fitscope:NAME"` give a value from the build. */
export const provide = (name: string, value: unknown): Plugin => ({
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

/** For each entry point's name, its output file followed by the chunks that it imports. */
export type Bundles = Record<string, string[]>;

function bundlesIn(metafile: Metafile, entries: string[]): Bundles {
  return Object.fromEntries(
    Object.entries(metafile.outputs)
      .filter(([, { entryPoint }]) => entryPoint && entries.includes(entryPoint))
      .map(([file, { entryPoint }]) => {
        const files = [file, ...staticImports(metafile, file)];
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

const forBrowser = (entries: string[], options: BuildOptions): Promise<Metafile> =>
  buildAndNote({
    entryPoints: entries,
    target: TARGET,
    minify: true,
    legalComments: "none",
    entryNames: "[name]-[hash]",
    ...options,
  });

/** A worker is one script, whose name this gives. */
async function bundleWorker(name: string, options: BuildOptions): Promise<string> {
  const { outputs } = await forBrowser([`web/runtime/${name}.ts`], options);
  return basename(Object.keys(outputs)[0]);
}

export async function bundle(
  dist: string,
  { runtime, small, site }: PythonManifest,
): Promise<Bundles> {
  const outdir = `${dist}/assets`;
  const worker = await bundleWorker("worker", {
    outdir,
    external: ["node:*", "ws"],
    plugins: [provide("runtime", runtime)],
  });
  const smallWorker = await bundleWorker("worker-small", {
    outdir,
    // MicroPython's script is also a command for Node. This leaves those parts out.
    define: { process: "undefined", "globalThis.process": "undefined" },
    external: ["module"],
    plugins: [provide("small", small), quickerMicroPython],
  });
  const pages = filesIn("web/pages")
    .filter((file) => /^[^/]+\.(ts|css)$/.test(file))
    .map((file) => `web/pages/${file}`);
  const entries = [ELEMENTS, ...pages];
  const metafile = await forBrowser(entries, {
    outdir,
    splitting: true,
    plugins: [
      provide("site", { ...site, worker, smallWorker }),
      styles,
      lazyImports(ELEMENTS, pages),
    ],
  });
  const bundles = bundlesIn(metafile, entries);
  listLazyFiles(metafile, outdir, bundles["fitscope.ts"]);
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
