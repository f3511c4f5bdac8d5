"""Build and serve the site, through the Node steps in web/tools."""

import re
from pathlib import Path

from tasks import install
from tasks.shell import CACHE, ROOT, announce, run

# Node 20 cannot run TypeScript, so a tool is bundled just before it runs.
BUNDLE_TOOL = """
const [entry, outfile] = process.argv.slice(1);
require("esbuild").buildSync({
  entryPoints: [entry], outfile, bundle: true, platform: "node", format: "esm", packages: "external"
});
""".replace("\n", " ")


def bundled_tool(name: str) -> Path:
    script = CACHE / "tools" / f"{name}.mjs"
    run("node", "-e", BUNDLE_TOOL, f"web/tools/{name}.ts", script)
    return script


def write_limits() -> None:
    """Python's limits on a table, for the page. The tools import them too, so this comes first."""
    source = "py/fitscope/table/limits.py"
    limits = re.findall(r"^MAX_\w+ = [\d_]+$", (ROOT / source).read_text("utf-8"), re.MULTILINE)
    lines = [f"// Written by the build from {source}.", *(f"export const {it};" for it in limits)]
    (ROOT / "web" / "data" / "limits.generated.ts").write_text("\n".join([*lines, ""]))


def build() -> None:
    install.check_node()
    install.node_packages()
    install.pyodide_wheels("runtime")
    announce("Building dist/")
    write_limits()
    run("node", bundled_tool("build/build"))


def describe() -> None:
    install.node_packages(ROOT / "requirements" / "packing")
    announce("Writing types/ and custom-elements.json")
    run("node", bundled_tool("package/describe"))


def serve(port: int) -> None:
    run("node", "bin/fitscope.js", "serve", "--no-open", "--port", str(port))
