"""Ask the project, inside Pyodide, what the build needs to know about it."""

import importlib
import os
import sys
from types import ModuleType
from typing import Any

import fitscope.views


def views() -> dict[str, ModuleType]:
    """The core's views. Subpackages are extras, with archives of their own."""
    files = sorted(os.listdir(fitscope.views.__path__[0]))  # noqa: PTH208 - imports nothing new
    names = [file.removesuffix(".pyc") for file in files if file.endswith(".pyc")]
    names.remove("__init__")
    return {name: importlib.import_module(f"fitscope.views.{name}") for name in names}


def core_files() -> list[str]:
    """The files that importing the library and every view loads. They make up the core runtime."""
    views()
    importlib.import_module("fitscope.api")
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return [spec.origin for spec in specs if spec and spec.has_location]


def previews() -> dict[str, Any]:
    return {name: module.PREVIEWS for name, module in views().items() if "PREVIEWS" in dir(module)}
