"""The stages of `build.py test`, and the scripts that drive a browser."""

import os
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tasks import browsers, install, site
from tasks.install import PYTHON
from tasks.shell import CACHE, ROOT, announce, run, run_side_by_side

RUNTIME_SUITES = ["tests/py/solvers", "tests/py/views", "tests/py/table"]


def lint(_: list[str]) -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON.with_name("lint-imports"), "--no-cache", "--no-logo", PYTHONPATH="py")
    run("npx", "--no", "biome", "ci", "--error-on-warnings")


def types(_: list[str]) -> None:
    run_side_by_side([PYTHON, "-m", "mypy"], ["node", "node_modules/typescript/bin/tsc"])


def on_the_host(paths: list[str]) -> None:
    run(PYTHON, "-m", "pytest", "-q", *(paths or ["-n", "2", "tests/py"]), OPENBLAS_NUM_THREADS="1")


def in_the_runtime(paths: list[str]) -> None:
    install.pyodide_wheels("runtime-test")
    pytest: list[str | Path] = ["node", site.bundled_tool("build/pytest")]
    if paths:
        return run(*pytest, *paths)
    files = sorted(
        file.relative_to(ROOT).as_posix()
        for folder in RUNTIME_SUITES
        for file in (ROOT / folder).rglob("test_*.py")
    )
    return run_side_by_side([*pytest, *files[::2]], [*pytest, *files[1::2]])


def in_node(paths: list[str]) -> None:
    """Node 20 cannot run TypeScript, so the tests are bundled first."""
    folder = CACHE / "web-tests"
    shutil.rmtree(folder, ignore_errors=True)
    options = ["--bundle", "--platform=node", "--format=esm", "--out-extension:.js=.mjs"]
    tests = paths or ["tests/web/*.test.ts"]
    run("npx", "--no", "esbuild", *tests, *options, "--log-level=warning", f"--outdir={folder}")
    run("node", "--test", "--test-reporter=spec", *sorted(folder.glob("*.mjs")))


def end_to_end(paths: list[str]) -> None:
    chosen = paths or ["-n", "2", "--dist", "worksteal", "tests/e2e"]
    run(PYTHON, "-m", "pytest", "-q", *chosen, CHROMIUM=browsers.chromium())


def packages(paths: list[str]) -> None:
    install.host_wheels()
    install.pyodide_wheels("runtime-test")
    install.node_packages(ROOT / "requirements" / "react")
    folder = CACHE / "packed"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    run("npm", "pack", "--loglevel=warn", "--pack-destination", folder)
    run(PYTHON, "-m", "hatchling", "build", "--directory", folder, FITSCOPE_BUILT="1")
    # Tests are dealt out one by one, since the install from git takes as long as all the rest.
    chosen = paths or ["-n", "2", "--dist", "loadgroup", "tests/package"]
    run(PYTHON, "-m", "pytest", "-q", *chosen, CHROMIUM=browsers.chromium())


def other_browsers(paths: list[str]) -> None:
    programs = browsers.firefox_and_webkit()
    run("xvfb-run", "-a", PYTHON, "-m", "pytest", "-q", *(paths or ["tests/browsers"]), **programs)


def in_notebooks(paths: list[str]) -> None:
    install.notebooks()
    install.host_wheels()
    pytest = ["-m", "pytest", "-q", *(paths or ["tests/notebooks"])]
    run(install.NOTEBOOKS_PYTHON, *pytest, CHROMIUM=browsers.chromium())


STAGES: dict[str, Callable[[list[str]], None]] = {
    "lint": lint,
    "types": types,
    "python": on_the_host,
    "wasm": in_the_runtime,
    "web": in_node,
    "e2e": end_to_end,
    "package": packages,
    "browsers": other_browsers,
    "notebooks": in_notebooks,
}
USUAL_STAGES = [name for name in STAGES if name not in ("browsers", "notebooks")]


def build_and_install_tools() -> None:
    """Each keeps one core busy. The wheels come first, so that only one pip runs at a time."""
    # The tools are installed uncompiled, so the bytecode of what the tests import must be kept.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install.pyodide_wheels("runtime")
    with ThreadPoolExecutor() as pool:
        for step in [pool.submit(site.build), pool.submit(install.development_tools)]:
            step.result()


def test(stages: list[str], paths: list[str]) -> None:
    for name in stages:
        announce(f"Testing: {name}")
        STAGES[name](paths)


def run_in_browser(module: str, *arguments: str) -> None:
    search_path = os.pathsep.join(["py", "tests"])
    run(PYTHON, "-m", module, *arguments, CHROMIUM=browsers.chromium(), PYTHONPATH=search_path)
