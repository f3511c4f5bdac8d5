"""Run programs from the project's root, and skip steps whose inputs have not changed."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE, STDOUT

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


def run_side_by_side(*commands: Sequence[str | Path]) -> None:
    """Run commands that each keep one core busy, and show the output of each in one piece."""

    def finish(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=ROOT, stdout=PIPE, stderr=STDOUT, encoding="utf-8")

    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(finish, commands))
    for outcome in outcomes:
        print(outcome.stdout, end="", flush=True)
    if any(outcome.returncode for outcome in outcomes):
        sys.exit("Failed: see above.")


def when_changed(source: Path, stamp: Path, title: str, step: Callable[[], None]) -> None:
    """Run a step unless `stamp` records that it has finished for this very `source`."""
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    announce(title)
    step()
    stamp.write_text(digest)
