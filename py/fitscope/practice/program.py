"""The reader's answer to an exercise, as something to load and then to call.

The page gives every run a new interpreter, so no run can affect the next.
"""

import ast
import copy
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .exercise import Arguments
from .running import Outcome, Run, undoing_stray_assignments
from .watch import Watch, with_numpy_watch, with_time_limit

FILE = "solution.py"
MOST_OUTPUT = 4_000


@contextmanager
def apart_from_the_grader() -> Iterator[None]:
    """Hide Fitscope's solvers."""
    ours = {name: module for name, module in sys.modules.items() if name.startswith("fitscope")}
    sys.modules.update(dict.fromkeys(ours))  # type: ignore[arg-type]  # None refuses an import.
    try:
        with undoing_stray_assignments():
            yield
    finally:
        sys.modules.update(ours)


class Program(Run):
    def __init__(self, code: str, seconds: float) -> None:
        self.code = code
        self.watch = Watch(seconds)
        names = {"__name__": "__main__", **self.watch.hooks()}
        super().__init__(names, FILE, {FILE: code}, MOST_OUTPUT)

    def load(self) -> Outcome:
        return self.attempt(self._execute)

    def call(self, function: str, arguments: Arguments) -> Outcome:
        values = copy.deepcopy(list(arguments.values()))
        return self.attempt(lambda: self.names[function](*values))

    def _execute(self) -> None:
        tree = with_time_limit(with_numpy_watch(ast.parse(self.code, FILE)))
        exec(compile(tree, FILE, "exec"), self.names)
