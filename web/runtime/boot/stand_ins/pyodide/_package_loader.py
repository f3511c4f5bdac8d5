"""Stands in for pyodide._package_loader, of which Pyodide's start-up needs only this much."""

from pathlib import Path

SITE_PACKAGES = Path("/lib/python3.14/site-packages")
DSO_DIR = Path("/usr/lib")


def init_loaded_packages() -> None:
    """Nothing has been installed yet, so there is nothing to list."""
