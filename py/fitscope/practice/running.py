"""Run the reader's code, and catch whatever it prints or raises."""

import builtins
import io
import linecache
import math
import sys
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from .watch import TimeLimit

_MOST_FRAMES = 12


@dataclass(frozen=True)
class Failure:
    kind: str
    summary: str
    traceback: str
    line: int | None


@dataclass(frozen=True)
class Outcome:
    value: object
    output: str
    failure: Failure | None


@contextmanager
def undoing_stray_assignments() -> Iterator[None]:
    """Afterwards, take back a slip such as `np.array = …`, which would break Fitscope itself."""
    namespaces = [(vars(module), dict(vars(module))) for module in (builtins, math, np, np.linalg)]
    depth = sys.getrecursionlimit()
    try:
        yield
    finally:
        for namespace, before in namespaces:
            namespace.update(before)
        sys.setrecursionlimit(depth)


class Run:
    """One run of the reader's `file`. `sources` has its text, and that of others it may call."""

    def __init__(
        self, names: dict[str, Any], file: str, sources: dict[str, str], most_output: int
    ) -> None:
        self.names, self.file, self.sources, self.most_output = names, file, sources, most_output
        self.exhausted = False
        """It has run out of time or memory, and its names have been cleared."""
        for name, code in sources.items():
            lines = [f"{line}\n" for line in code.split("\n")]
            linecache.cache[name] = (len(code), None, lines, name)

    def attempt(self, work: Callable[[], object]) -> Outcome:
        output, value, failure = _CappedOutput(self.most_output), None, None
        keyboard, sys.stdin = sys.stdin, io.StringIO()
        try:
            with redirect_stdout(output), redirect_stderr(output):
                value = work()
            if isinstance(value, list):
                value = value[:]  # The next call may change a list that the code has kept.
        except BaseException as error:  # Even sys.exit() ends only this call.
            if isinstance(error, TimeLimit | MemoryError):
                self.exhausted = True
                # Free what the code was hoarding, to have room for the report.
                self.names.clear()
                traceback.clear_frames(error.__traceback__)
            failure = _failure(error, self.file, self.sources)
        finally:
            sys.stdin = keyboard
        return Outcome(value, output.text(), failure)


def cut_short(start: str, length: int) -> str:
    """The start of a text of this length, and how much more there was."""
    dropped = length - len(start)
    return f"{start}\n… and {dropped:,} more characters" if dropped else start


class _CappedOutput(io.TextIOBase):
    def __init__(self, most: int) -> None:
        self.most, self.kept, self.length = most, "", 0

    def write(self, text: str, /) -> int:
        # A logger keeps the stream of the run that set it up.
        if sys.stdout is not self and isinstance(sys.stdout, _CappedOutput):
            return sys.stdout.write(text)
        self.kept += text[: self.most - len(self.kept)]
        self.length += len(text)
        return len(text)

    def text(self) -> str:
        return cut_short(self.kept, self.length)


def _failure(error: BaseException, file: str, own_files: Collection[str]) -> Failure:
    """The traceback as Python would print it, with the reader's own frames alone."""
    report = traceback.TracebackException.from_exception(error)
    lines = [frame.lineno for frame in report.stack if frame.filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        lines.append(error.lineno)
    _keep_frames(report, own_files)
    last = next(part for part in report.format_exception_only() if not part.startswith(" "))
    summary = _shortened(last.split("\n")[0], 200).strip()
    text = "".join(_shortened(part, 600) for part in list(report.format())[-3 * _MOST_FRAMES :])
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return Failure(kind, summary, text.rstrip(), lines[-1] if lines else None)


def _keep_frames(report: traceback.TracebackException, files: Collection[str]) -> None:
    reports = [report]
    while reports:
        link = reports.pop()
        link.stack[:] = [frame for frame in link.stack if frame.filename in files][-_MOST_FRAMES:]
        reports += filter(None, [link.__cause__, link.__context__, *(link.exceptions or [])])


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…\n"
