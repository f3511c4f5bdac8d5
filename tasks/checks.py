"""The stages of `build.py test`, and the scripts that drive a browser."""

import os
from collections.abc import Callable

from tasks import browsers, install, site
from tasks.install import PYTHON
from tasks.shell import announce, run


def lint(_: list[str]) -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run("npx", "--no", "biome", "ci", "--error-on-warnings")


def types(_: list[str]) -> None:
    run(PYTHON, "-m", "mypy")
    run("npx", "--no", "tsc")


def on_the_host(paths: list[str]) -> None:
    run(PYTHON, "-m", "pytest", "-q", *(paths or ["-n", "2", "tests/py"]), OPENBLAS_NUM_THREADS="1")


def in_the_runtime(paths: list[str]) -> None:
    install.pyodide_wheels("runtime-test")
    site.run_tool("pytest", *paths)


def end_to_end(paths: list[str]) -> None:
    chosen = paths or ["-n", "2", "tests/e2e"]
    run(PYTHON, "-m", "pytest", "-q", *chosen, CHROMIUM=browsers.chromium())


STAGES: dict[str, Callable[[list[str]], None]] = {
    "lint": lint,
    "types": types,
    "python": on_the_host,
    "wasm": in_the_runtime,
    "e2e": end_to_end,
}


def test(stages: list[str], paths: list[str], other_browsers: bool) -> None:
    install.development_tools()
    for name in stages:
        announce(f"Testing: {name}")
        STAGES[name](paths)
    if other_browsers:
        announce("Testing: Firefox and WebKit")
        run(PYTHON, "-m", "pytest", "-q", "tests/browsers")


def run_in_browser(module: str, *arguments: str) -> None:
    install.development_tools()
    search_path = os.pathsep.join(["py", "tests"])
    run(PYTHON, "-m", module, *arguments, CHROMIUM=browsers.chromium(), PYTHONPATH=search_path)
