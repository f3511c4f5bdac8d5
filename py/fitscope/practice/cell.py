"""Run a code cell: its statements, the value of its last expression, and its `predict`."""

import ast
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context
from types import ModuleType
from typing import Any, TypedDict

from ..numerics.arrays import Floats
from . import hints, integers
from .prediction import Prediction, call_predict, prediction_of
from .running import Failure, Run, cut_short, undoing_stray_assignments
from .watch import Watch, with_time_limit

MOST_OUTPUT = 20_000


class CellReport(TypedDict):
    output: str
    value: str | None  # the repr of the last expression, unless that is None
    error: Failure | None
    hints: list[str]
    exhausted: bool  # It ran out of time or memory, and its namespace is empty.
    definesPredict: bool
    prediction: Prediction | None


class Namespace:
    def __init__(self) -> None:
        self.module = ModuleType("__main__")
        self.names = vars(self.module)
        self.sources: dict[str, str] = {}
        """The code of each cell that has run here, by the name that a traceback gives it."""
        self.context = Context()
        """NumPy keeps its print options here, so they reach no other namespace."""

    @contextmanager
    def as_main(self) -> Iterator[None]:
        """`doctest`, `unittest` and `pickle` look for the reader's names in `__main__`."""
        before, sys.modules["__main__"] = sys.modules["__main__"], self.module
        try:
            yield
        finally:
            sys.modules["__main__"] = before


def run_cell(
    namespace: Namespace, file: str, code: str, seconds: float, grid: Floats | None = None
) -> CellReport:
    """If the cell defines `predict`, that is called on `grid`."""
    names = namespace.names
    names.update(Watch(seconds).hooks() | integers.HOOKS)
    namespace.sources[file] = code
    run = Run(names, file, namespace.sources, MOST_OUTPUT)
    inherited = names.get("predict")
    value, defines_predict, prediction = None, False, None

    def work() -> None:
        nonlocal value, defines_predict, prediction
        value = _text_of(_execute(code, file, names))
        predict = names.get("predict")
        defines_predict = predict is not inherited and callable(predict)
        if defines_predict and grid is not None:
            prediction = prediction_of(call_predict(names["predict"], grid), grid)

    # Python shows a warning once, unless its filters are set afresh.
    with undoing_stray_assignments(), warnings.catch_warnings(), namespace.as_main():
        outcome = namespace.context.run(run.attempt, work)
    failure = outcome.failure
    return {
        "output": outcome.output,
        "value": value,
        "error": failure,
        "hints": hints.for_cell(failure, in_predict=defines_predict) if failure else [],
        "exhausted": run.exhausted,
        "definesPredict": defines_predict,
        "prediction": prediction,
    }


def _execute(code: str, file: str, names: dict[str, Any]) -> object:
    """The value of the last statement, if it is an expression."""
    statements = with_time_limit(integers.with_wide_integers(ast.parse(code, file))).body
    last = statements[-1] if statements else None
    if not isinstance(last, ast.Expr):
        exec(compile(ast.Module(statements, []), file, "exec"), names)
        return None
    # Both are compiled first, so that a syntax error stops the cell before any of it has run.
    before = compile(ast.Module(statements[:-1], []), file, "exec")
    expression = compile(ast.Expression(last.value), file, "eval")
    exec(before, names)
    return eval(expression, names)


def _text_of(value: object) -> str | None:
    if value is None:
        return None
    text = repr(value)
    return cut_short(text[:MOST_OUTPUT], len(text))
