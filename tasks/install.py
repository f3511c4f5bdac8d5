"""Install pinned dependencies inside the checkout. Each step uses the network only once."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

from tasks.shell import CACHE, ROOT, announce, run, when_changed

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYODIDE_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def pip(*arguments: str | Path) -> None:
    created = VENV / "created.stamp"
    if not created.exists():
        announce("Creating .venv")
        run(sys.executable, "-m", "venv", VENV)
        created.touch()
    run(PYTHON, "-m", "pip", "--disable-pip-version-check", *arguments, "--require-hashes")


def node_packages() -> None:
    when_changed(
        ROOT / "package-lock.json",
        ROOT / "node_modules" / ".stamp",
        "Installing Node packages",
        # The flags keep an outer `npm install`, which builds a git dependency, from changing this.
        lambda: run("npm", "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"),
    )


def development_tools() -> None:
    lock = ROOT / "requirements" / "dev.txt"
    when_changed(
        lock, VENV / "dev.stamp", "Installing test tools", lambda: pip("install", "-r", lock)
    )


def pyodide_wheels(name: str) -> None:
    """Fetch requirements/NAME.txt for Pyodide, and unpack each wheel beside itself."""
    lock = ROOT / "requirements" / f"{name}.txt"
    folder = CACHE / name

    def download() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        binary = ["--no-deps", "--only-binary=:all:", *PYODIDE_PLATFORM]
        pip("download", *binary, "-r", lock, "-d", folder)
        for wheel in folder.glob("*.whl"):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder / "unpacked")

    when_changed(lock, folder / "stamp", f"Downloading wheels for Pyodide ({name})", download)
