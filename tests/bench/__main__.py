"""Run the `run(bench)` of each module here, or of those named, and print Markdown tables."""

import importlib
import pkgutil
import sys

from playwright.sync_api import sync_playwright

import bench as package
from bench.harness import Bench
from support.site import ROOT, Site, launch_chromium

modules = {
    name: importlib.import_module(f"bench.{name}")
    for _, name, _ in pkgutil.iter_modules(package.__path__)
    if name != "__main__"
}
available = [name for name, module in modules.items() if hasattr(module, "run")]
if unknown := set(sys.argv[1:]) - set(available):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(available)}.")

with sync_playwright() as playwright, Site() as site:
    bench = Bench(launch_chromium(playwright), site)
    bench.say(bench.machine())
    for name in sys.argv[1:] or available:
        modules[name].run(bench)
        bench.close_pages()
        (ROOT / ".cache" / "bench.md").write_text("\n".join(bench.lines))
