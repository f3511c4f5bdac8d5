"""Run programs from the project's root, and skip steps whose inputs have not changed."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"


def announce(step: str) -> None:
    print(f"==> {step}", flush=True)


def run(*command: str | Path, **environment: str) -> None:
    """Run a command with its output on show, and stop the build if it fails."""
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"{command[0]} was not found. Fitscope needs Python 3.11+ and Node 20+.")
    finished = subprocess.run([program, *command[1:]], cwd=ROOT, env=os.environ | environment)
    if finished.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def when_changed(source: Path, stamp: Path, title: str, step: Callable[[], None]) -> None:
    """Run a step unless `stamp` records that it has finished for this very `source`."""
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    announce(title)
    step()
    stamp.write_text(digest)
