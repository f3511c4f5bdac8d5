"""Compile Python to bytecode. This runs inside Pyodide, since bytecode is tied to its version."""

import marshal
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Sourceless bytecode is never checked against its source, so the rest of the header is blank.
HEADER = MAGIC_NUMBER + bytes(12)

NEVER_USED = {"tests", "__pycache__", "f2py", "_pyinstaller", "include", "_examples", "pkgconfig"}

# These only attach docstrings, and the compiled runtime has none.
EMPTIED = {"numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py"}


def compile_tree(source: Path | zipfile.Path, target: Path, prefix: str = "") -> None:
    for entry in source.iterdir():
        compile_entry(entry, target, prefix + entry.name)


def compile_entry(entry: Path | zipfile.Path, target: Path, name: str) -> None:
    if entry.name in NEVER_USED or name.endswith((".pyi", ".pxd", ".a", ".typed")):
        return
    if entry.is_dir():
        compile_tree(entry, target, f"{name}/")
        return
    content = b"" if name in EMPTIED else entry.read_bytes()
    if name.endswith(".py"):
        content = HEADER + marshal.dumps(compile(content, name, "exec", optimize=2))
        name += "c"
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (target / name).write_bytes(content)


def compile_libraries(root: str, standard: str, wheels: str, target: str) -> None:
    compile_tree(zipfile.Path(standard), Path(target, "whole"))
    for package in ["numpy", "charset_normalizer", "python_calamine"]:
        compile_entry(Path(wheels, package), Path(target, "whole/site-packages"), package)
    compile_tree(Path(root, "web/runtime/boot/stand_ins"), Path(target, "stand-ins"))


def compile_project(root: str, target: str) -> None:
    for entry in Path(root, "py/fitscope").iterdir():
        if entry.name != "notebook":
            compile_entry(entry, Path(target), f"fitscope/{entry.name}")
    compile_entry(Path(root, "web/runtime/bridge.py"), Path(target), "fitscope_bridge.py")
