"""Stands in for pyodide._package_loader, of which Pyodide's start-up needs only this much."""

from collections import UserString

# Pyodide only turns these paths into text, and pathlib is slow to import.
SITE_PACKAGES = UserString("/lib/python3.14/site-packages")
DSO_DIR = UserString("/usr/lib")


def init_loaded_packages() -> None:
    """Nothing has been installed yet, so there is nothing to list."""
