"""Install pinned dependencies inside the checkout. Each step uses the network only once."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

from tasks.shell import CACHE, ROOT, announce, run, when_changed

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP: list[str | Path] = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
NOTEBOOKS = CACHE / "notebooks"
NOTEBOOKS_PYTHON = NOTEBOOKS / PYTHON.relative_to(VENV)
PYODIDE_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def pip(*arguments: str | Path) -> None:
    created = VENV / "created.stamp"
    if not created.exists():
        if not (find_spec("venv") and find_spec("ensurepip")):
            sys.exit(
                f"{sys.executable} cannot create a virtual environment: its venv or ensurepip"
                " module is missing. On Debian and Ubuntu, install python3-venv."
            )
        announce("Creating .venv")
        run(sys.executable, "-m", "venv", VENV)
        created.touch()
    run(*PIP, *arguments, "--require-hashes")


def check_node() -> None:
    node = shutil.which("node")
    if node is None:
        sys.exit("Node was not found. Fitscope needs Node 20 or newer.")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < 20:
        sys.exit(f"Fitscope needs Node 20 or newer, but {node} is {version}.")


def required_versions(lock: Path) -> set[tuple[str, str]]:
    packages = json.loads(lock.read_bytes())["packages"] if lock.exists() else {}
    return {
        (path, package.get("version"))
        for path, package in packages.items()
        if path and not package.get("optional")
    }


def node_packages(folder: Path = ROOT) -> None:
    # npm's own record, written last, so that what `npm install` has just done is not done again.
    installed = required_versions(folder / "node_modules" / ".package-lock.json")
    if required_versions(folder / "package-lock.json") <= installed:
        return
    announce(f"Installing Node packages in {folder}")
    # An outer npm hands its options down to this one, and they must not send it elsewhere.
    here = ["--prefix", str(folder), "--global=false", "--dry-run=false", "--include=dev"]
    run("npm", "ci", *here, "--ignore-scripts", "--no-audit", "--no-fund")


def development_tools() -> None:
    lock = ROOT / "requirements" / "dev.txt"

    def install() -> None:
        # Compiling all of SciPy and pandas would take longer than the rest of the set-up.
        pip("install", "--quiet", "--no-compile", "-r", lock)

    when_changed(lock, VENV / "dev.stamp", "Installing test tools", install)


def notebooks() -> None:
    """JupyterLab and marimo, in an environment of their own."""
    lock = ROOT / "requirements" / "notebooks.txt"

    def install() -> None:
        run(sys.executable, "-m", "venv", "--clear", NOTEBOOKS)
        pinned = ["--quiet", "--no-compile", "--require-hashes", "-r", str(lock)]
        run(NOTEBOOKS_PYTHON, "-m", "pip", "--disable-pip-version-check", "install", *pinned)

    when_changed(lock, NOTEBOOKS / "stamp", "Installing JupyterLab and marimo", install)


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


def host_wheels() -> None:
    """Keep what installing the Python package needs, so that its tests can run offline."""
    lock = ROOT / "requirements" / "dev.txt"
    folder = CACHE / "host-wheels"
    pins = re.findall(r"^[\w.-]+==.*?(?= *\\$)", lock.read_text(), re.MULTILINE)

    def download() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / "pins.txt").write_text("\n".join(pins))
        wanted = ["numpy", "hatchling", "charset-normalizer", "python-calamine"]
        run(*PIP, "download", "-q", "-c", folder / "pins.txt", "-d", folder, *wanted)

    when_changed(lock, folder / "stamp", "Downloading wheels for the package's tests", download)
