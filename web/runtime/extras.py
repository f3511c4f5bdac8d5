"""Finish the installation of archives that were unpacked after start-up."""

import importlib
from pathlib import Path

WHEELS = Path(__file__).parent / "wheels"


async def install() -> None:
    importlib.invalidate_caches()
    wheels = sorted(WHEELS.glob("*.whl"))
    if wheels:
        micropip = importlib.import_module("micropip")
        await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
    for wheel in wheels:
        wheel.unlink()
