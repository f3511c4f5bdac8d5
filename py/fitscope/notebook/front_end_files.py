"""What the build has put in the package for notebooks (web/tools/build/notebook.ts)."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("front_end")


def are_built() -> bool:
    return (FOLDER / "headless.js").exists()


def why_not_built() -> str:
    record = FOLDER / "not-built.txt"
    cause = f" {record.read_text('utf-8')}" if record.exists() else ""
    return (
        f"This copy of Fitscope has no front end for notebooks.{cause} Building it takes Node 20 "
        "or newer and a network: with those, install Fitscope again with --force-reinstall "
        "--no-cache-dir, or run `python3 build.py` in its checkout."
    )


@cache
def script(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def stored(name: str) -> str:
    """An example, or a listing. The name comes from a browser, so it is never taken as a path."""
    files = {file.name: file for file in (FOLDER / "files").iterdir()}
    if name not in files:
        raise LookupError(f"Fitscope has no file {name}. If it was upgraded, restart the kernel.")
    return files[name].read_text("utf-8")
