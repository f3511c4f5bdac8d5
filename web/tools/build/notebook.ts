/** The front end that the Python package carries: two scripts, and the files that they ask for. */
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { Preview } from "../../data/sample.ts";
import { TARGET } from "./browsers.ts";
import { provide } from "./bundle.ts";
import { writeScriptNotices } from "./notices.ts";
import { write } from "./paths.ts";
import { PYTHON_ASSETS, type PythonManifest } from "./python.ts";
import { styles } from "./styles.ts";

const FOLDER = "py/fitscope/notebook/front_end";

/** What a kernel replaces. Each has a file of the same name in web/notebook/stand-ins. */
const REPLACED = [
  "runtime/session.ts",
  "runtime/download.ts",
  "widgets/fit/studio-link.ts",
  "prose/elements.ts",
];
/** A notebook does not show these elements, whose editor is larger than all the rest. */
const LEFT_OUT = /^widgets\/(exercise|code)\/figure\.ts$/;

const standIns = (replaced: string[]): Plugin => ({
  name: "stand-ins",
  setup(bundler) {
    const web = resolve("web");
    bundler.onResolve({ filter: /\.ts$/ }, ({ path, resolveDir }) => {
      const file = join(resolveDir, path)
        .slice(web.length + 1)
        .replaceAll("\\", "/");
      if (LEFT_OUT.test(file)) return { path: file, external: true };
      if (!replaced.includes(file)) return undefined;
      return { path: join(web, "notebook/stand-ins", file.replace(/.*\//, "")) };
    });
  },
});

export async function writeNotebook({ site }: PythonManifest): Promise<void> {
  rmSync(FOLDER, { recursive: true, force: true });
  for (const file of [...Object.values(site.examples), ...Object.values(site.sources)]) {
    cpSync(`${PYTHON_ASSETS}/${file}`, `${FOLDER}/files/${file}`);
  }
  // The kernel computes the replies. Their keys tell a snippet when naming the example will do.
  for (const file of Object.values(site.previews)) {
    const previews: Preview[] = JSON.parse(readFileSync(`${PYTHON_ASSETS}/${file}`, "utf8"));
    write(`${FOLDER}/files/${file}`, JSON.stringify(previews.map(({ key }) => ({ key }))));
  }
  const bundle = async (options: BuildOptions, replaced: string[]): Promise<string[]> => {
    const { metafile } = await build({
      ...{ bundle: true, minify: true, target: TARGET, legalComments: "none", outdir: FOLDER },
      ...options,
      plugins: [provide("site", site), standIns(replaced), ...(options.plugins ?? [])],
      metafile: true,
    });
    return Object.keys(metafile.inputs);
  };
  const inputs = await Promise.all([
    bundle({ entryPoints: ["web/notebook/widget.ts"], format: "esm", plugins: [styles] }, REPLACED),
    bundle({ entryPoints: ["web/notebook/headless/headless.ts"], plugins: [noStyles] }, [
      ...REPLACED,
      "data/bytes.ts",
    ]),
  ]);
  writeScriptNotices(FOLDER, inputs.flat());
}

const noStyles: Plugin = {
  name: "no-styles",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.css$/ }, () => ({ contents: "", loader: "text" })),
};
