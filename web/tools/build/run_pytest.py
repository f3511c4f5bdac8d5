"""Run pytest inside Pyodide, holding the core to the part of the library that it ships with."""

import builtins
import importlib
import os
import sys
from typing import Any

EXTRAS = ("fitscope.table", "fitscope.practice", "fitscope.views.studio", "fitscope.views.practice")


def forbid_imports_outside(core: set[str]) -> None:
    """The rest of the library is here for pytest's sake, and would hide a late import of it."""
    real_import = builtins.__import__

    def checked(name: str, globals: Any = None, *rest: Any, **named: Any) -> Any:
        module = real_import(name, globals, *rest, **named)
        importer = (globals or {}).get("__name__", "")
        if importer.startswith(("fitscope.", "numpy.")) and not importer.startswith(EXTRAS):
            path = getattr(module, "__file__", None) or ""
            file = path.removeprefix("/lib/python3.14/")
            if file.endswith(".pyc") and "site-packages" not in file and file not in core:
                raise ImportError(f"{importer} imports {name}, which the core runtime lacks.")
        return module

    builtins.__import__ = checked


class WithoutNumpyRandom:
    """Hypothesis imports numpy.random to seed it, unless it believes that it already has."""

    def pytest_sessionstart(self) -> None:
        vars(importlib.import_module("hypothesis.internal.entropy"))["NP_RANDOM"] = object()


def run(project: str, tools: str, core: list[str], ci: str, arguments: list[str]) -> int:
    os.chdir(project)
    os.environ["CI"] = ci
    sys.path.append(tools)
    # Keep the tools' bytecode between runs, and away from the sources.
    sys.dont_write_bytecode, sys.pycache_prefix = False, f"{tools}-bytecode"
    forbid_imports_outside(set(core))
    # With py/ off the path, the tests import the shipped bytecode and not the source.
    options = ["-q", "-o", "pythonpath=tests", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    pytest = importlib.import_module("pytest")
    return int(pytest.main([*options, "--capture=sys", *arguments], [WithoutNumpyRandom()]))
