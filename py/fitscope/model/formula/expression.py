"""Arithmetic on columns, as a tree: what it uses, what it comes to, and how it is written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from .tokens import BARE_NAME, enclosed


@dataclass(frozen=True)
class Operation:
    operator: str
    """A key of `FUNCTIONS` or `SIGNS`, or else `NEGATIVE`."""
    operands: tuple["Expression", ...]


Expression: TypeAlias = str | float | Operation
"""A column's name, a number, or an operation on other expressions."""

NEGATIVE = "negative"
FUNCTIONS: dict[str, np.ufunc] = {
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
}
SIGNS: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
}
_OPERATORS = FUNCTIONS | SIGNS | {NEGATIVE: np.negative}

# How tightly each operator holds its operands. Nothing can split a name, a number or a call.
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, NEGATIVE: 3, "^": 4}
_WHOLE = 5


def number_text(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def written_name(column: str) -> str:
    """A column's name as a formula has it: in backticks, unless it needs none."""
    return column if BARE_NAME.fullmatch(column) else enclosed(column, "`")


def steps(expression: Expression) -> list[Expression]:
    """Every part of an expression, in the order of working it out. The last is the whole."""
    if not isinstance(expression, Operation):
        return [expression]
    return [*(step for operand in expression.operands for step in steps(operand)), expression]


def columns_in(expression: Expression) -> tuple[str, ...]:
    if isinstance(expression, str):
        return (expression,)
    return tuple(dict.fromkeys(step for step in steps(expression) if isinstance(step, str)))


def evaluate(expression: Expression, columns: Mapping[str, Any]) -> Any:
    """Its value in each row. Where it has none, that is NaN or infinite."""
    if isinstance(expression, str):
        return columns[expression]
    if not isinstance(expression, Operation):
        return expression
    operands = [evaluate(operand, columns) for operand in expression.operands]
    with np.errstate(all="ignore"):
        return _OPERATORS[expression.operator](*operands)


def is_arithmetic(expression: Expression) -> bool:
    """Whether its last step is a sign, which outside I( ) would be taken for one between terms."""
    return _binding(expression) < _WHOLE


def written(
    expression: Expression,
    name: Callable[[str], str] = written_name,
    spelling: Mapping[str, str] | None = None,
    number: Callable[[float], str] = number_text,
) -> str:
    """As text, with no more brackets than it needs. `spelling` is for another language's words."""
    if isinstance(expression, str):
        return name(expression)
    if not isinstance(expression, Operation):
        return number(expression)

    def operand(at: int, least_binding: int) -> str:
        text = written(expression.operands[at], name, spelling, number)
        return text if _binding(expression.operands[at]) >= least_binding else f"({text})"

    operator, binding = expression.operator, _binding(expression)
    word = (spelling or {}).get(operator, operator)
    if operator in FUNCTIONS:
        return f"{word}({operand(0, 0)})"
    if operator == NEGATIVE:
        return f"-{operand(0, binding)}"
    if operator == "^":  # a^b^c is a^(b^c), where a - b - c is (a - b) - c.
        return f"{operand(0, binding + 1)}{word}{operand(1, _BINDING[NEGATIVE])}"
    space = "" if word == "/" else " "
    return f"{operand(0, binding)}{space}{word}{space}{operand(1, binding + 1)}"


def _binding(expression: Expression) -> int:
    if isinstance(expression, Operation):
        return _BINDING.get(expression.operator, _WHOLE)
    return _WHOLE
