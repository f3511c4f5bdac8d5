"""The rows in which a term has no value, and why."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..numerics.arrays import Bools
from .formula.expression import Expression, Operation, columns_in, evaluate, steps, written
from .notes import counted

Rows = Bools | slice


class Undefined(ValueError):
    """A term has no value in these `rows` of the data (from 0), because of a `fact` about them."""

    def __init__(self, fact: str, why: str, at_fault: Bools, n: int, among: Rows) -> None:
        """The data has n rows, and `at_fault` has an entry for each of those `among` them."""
        self.fact, self.rows = fact, np.arange(n)[among][at_fault]
        where = f" in row {self.rows[0] + 1:,}" if n > 1 else ""
        if len(self.rows) > 1:
            where = f" in {counted(len(self.rows), 'row')}, starting with row {self.rows[0] + 1:,}"
        super().__init__(f"{fact}{where}, {why}.")


def why_undefined(expression: Expression, data: Mapping[str, Any], rows: Rows) -> Undefined:
    """The error for the first step to fail, in the rows where the whole has no value."""
    names = columns_in(expression)
    columns = {name: data[name][rows] for name in names}
    has_none = ~np.isfinite(evaluate(expression, columns))
    for step in steps(expression):
        at_fault = has_none & ~np.isfinite(evaluate(step, columns))
        if at_fault.any():
            break
    row = {name: values[at_fault][0] for name, values in columns.items()}
    return Undefined(*_cause(step, row), at_fault, len(data[names[0]]), rows)


def _cause(step: Expression, row: Mapping[str, Any]) -> tuple[str, str]:
    if not isinstance(step, Operation):
        state = "missing" if np.isnan(evaluate(step, row)) else "infinite"
        return f"{step} is {state}", "and the model needs a number there"
    first, last = written(step.operands[0], str), written(step.operands[-1], str)
    if step.operator.startswith("log"):
        return f"{first} is 0 or negative", "and only a positive number has a logarithm"
    if step.operator == "sqrt":
        return f"{first} is negative", "and a negative number has no square root"
    if step.operator == "/" and evaluate(step.operands[1], row) == 0:
        return f"{last} is 0", "and nothing can be divided by 0"
    if step.operator == "^" and evaluate(step.operands[0], row) == 0:
        return f"{first} is 0", "and 0 has no negative power"
    if np.isnan(evaluate(step, row)):
        return f"{first} is negative", "and a negative number has only whole powers"
    return f"{written(step, str)} is too large", "beyond what a float can store"
