"""Run the reader's code, and catch whatever it prints or raises.

The page gives every run a new interpreter, so no run can affect the next.
"""

import builtins
import copy
import io
import linecache
import math
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from .exercise import Arguments
from .watch import FILE, TimeLimit, Watch, compile_watched

MOST_OUTPUT = 4_000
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
def apart_from_the_grader() -> Iterator[None]:
    """Hide Fitscope's solvers, and afterwards undo a stray assignment such as `np.array = …`."""
    ours = {name: module for name, module in sys.modules.items() if name.startswith("fitscope")}
    namespaces = [(vars(module), dict(vars(module))) for module in (builtins, math, np, np.linalg)]
    depth = sys.getrecursionlimit()
    sys.modules.update(dict.fromkeys(ours))  # type: ignore[arg-type]  # None refuses an import.
    try:
        yield
    finally:
        for namespace, before in namespaces:
            namespace.update(before)
        sys.modules.update(ours)
        sys.setrecursionlimit(depth)


class Program:
    def __init__(self, code: str, seconds: float) -> None:
        self.code = code
        self.watch = Watch(seconds)
        self.names: dict[str, Any] = {"__name__": "__main__", **self.watch.hooks()}
        self.exhausted = False
        """It has run out of time or memory, so there is no point in calling it again."""

    def load(self) -> Outcome:
        lines = [f"{line}\n" for line in self.code.split("\n")]
        linecache.cache[FILE] = (len(self.code), None, lines, FILE)
        return self._attempt(lambda: exec(compile_watched(self.code), self.names))

    def call(self, function: str, arguments: Arguments) -> Outcome:
        values = copy.deepcopy(list(arguments.values()))
        return self._attempt(lambda: self.names[function](*values))

    def _attempt(self, work: Callable[[], object]) -> Outcome:
        output, value, failure = _CappedOutput(), None, None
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
            failure = _failure(error)
        finally:
            sys.stdin = keyboard
        return Outcome(value, output.text(), failure)


class _CappedOutput(io.TextIOBase):
    def __init__(self) -> None:
        self.kept, self.length = "", 0

    def write(self, text: str, /) -> int:
        self.kept += text[: MOST_OUTPUT - len(self.kept)]
        self.length += len(text)
        return len(text)

    def text(self) -> str:
        dropped = self.length - len(self.kept)
        return f"{self.kept}\n… and {dropped:,} more characters" if dropped else self.kept


def _failure(error: BaseException) -> Failure:
    """The traceback as Python would print it, with the reader's own frames alone."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        own = [frame for frame in link.stack if frame.filename == FILE]
        link.stack[:] = own[-_MOST_FRAMES:]
        link = link.__cause__ or link.__context__
    line = report.stack[-1].lineno if report.stack else None
    if isinstance(error, SyntaxError) and error.filename == FILE:
        line = error.lineno
    last = next(part for part in report.format_exception_only() if not part.startswith(" "))
    text = "".join(_shortened(part, 600) for part in list(report.format())[-3 * _MOST_FRAMES :])
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return Failure(kind, _shortened(last.split("\n")[0], 200).strip(), text.rstrip(), line)


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…\n"
