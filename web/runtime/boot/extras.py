"""Finish the installation of archives that were unpacked after start-up."""

import importlib
import sys
from pathlib import Path

WHEELS = Path(__file__).parent / "wheels"


def replace_stand_ins() -> None:
    """The rest of the standard library has overwritten them with the real modules."""
    importlib.invalidate_caches()
    webloop = sys.modules["pyodide.webloop"]
    if not hasattr(webloop, "WebLoop"):
        for name in ["asyncio", "pyodide._package_loader"]:
            importlib.reload(sys.modules[name])
        importlib.reload(webloop)._initialize_event_loop()


async def install_wheels() -> None:
    wheels = sorted(WHEELS.glob("*.whl"))
    if wheels:
        micropip = importlib.import_module("micropip")
        await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
    for wheel in wheels:
        wheel.unlink()
