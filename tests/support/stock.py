"""Pyodide as it comes, with NumPy's wheel: the baseline that Fitscope is compared with."""

from support.site import ROOT

FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]

# The plain way to fit a line: convert the lists, call lstsq, and convert the answer back.
WORKER = """
import { loadPyodide } from "/stock/pyodide.mjs";
const pyodide = (self.pyodide = await loadPyodide());
await pyodide.loadPackage("/stock/WHEEL");
const fit = pyodide.runPython(`
import numpy as np
def fit(x, y):
    x, y = np.array(x.to_py()), np.array(y.to_py())
    return np.linalg.lstsq(np.column_stack([np.ones_like(x), x]), y)[0].tolist()
fit`);
self.onmessage = ({ data: [x, y] }) => {
  const line = fit(x, y);
  postMessage(line.toJs());
  line.destroy();
};
postMessage("ready");
"""

PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
const worker = new Worker("/stock/worker.js", { type: "module" });
const answer = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
window.refit = (x, y) => (worker.postMessage([x, y]), answer());
window.firstFit = answer().then(() => refit([1, 2, 3], [2, 4, 7])).then(() => performance.now());
</script>"""


def stock_page(site):
    """The address of a page that offers `firstFit`, a promise of a time, and `refit(x, y)`."""
    (wheel,) = (ROOT / ".cache" / "runtime").glob("numpy-*.whl")
    for file in [wheel, *(ROOT / "node_modules" / "pyodide" / name for name in FILES)]:
        site.files[f"/stock/{file.name}"] = file.read_bytes()
    site.files["/stock/worker.js"] = WORKER.replace("WHEEL", wheel.name)
    site.files["/stock/index.html"] = PAGE
    return f"{site.url}/stock/index.html"
