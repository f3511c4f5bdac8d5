/** Start Pyodide on Fitscope's compiled archives. The worker, the build and the tests share this. */
import { parseTar } from "nanotar";
import { type Lockfile, loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";

/** The versions that the loader checks, from its lock file. */
export type LockInfo = Lockfile["info"];

export const LIBRARY = "/lib/python3.14";

/** Archives unpack over one another, so a later one can complete a package. */
export function unpack(FS: PyodideAPI["FS"], tar: ArrayBuffer | Uint8Array): void {
  for (const { name, data } of parseTar(tar)) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data ?? "", { canOwn: true } as object);
  }
}

export function startInterpreter(
  info: LockInfo,
  library: Promise<ArrayBuffer | Uint8Array>,
  config: PyodideConfig,
): Promise<PyodideAPI> {
  return new Promise((resolve, reject) => {
    loadPyodide({
      ...config,
      env: { ...config.env, PYTHONPATH: LIBRARY },
      lockFileContents: { info, packages: {} },
      // Pyodide would boot on without a library that failed to arrive, so that boot is abandoned.
      fsInit: (FS) => new Promise((ready) => library.then((tar) => ready(unpack(FS, tar)), reject)),
    }).then(resolve, reject);
  });
}

// A library that imports asyncio needs the real one, which comes with the first extra.
const NOTICE_NEW_FILES = `
import importlib, sys
importlib.invalidate_caches()
if not hasattr(sys.modules.get("asyncio"), "run"):
    sys.modules.pop("asyncio", None)
`;

/** Add archives from beyond the core to a running interpreter. */
export function extend(pyodide: PyodideAPI, tars: (ArrayBuffer | Uint8Array)[]): void {
  for (const tar of tars) unpack(pyodide.FS, tar);
  pyodide.runPython(NOTICE_NEW_FILES);
}
