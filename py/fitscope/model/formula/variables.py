"""Reading one variable of a formula. Inside its brackets, the signs are those of arithmetic.

variable = column | factor(column) | poly(sum, degree) | I(sum) | function(sum)
sum      = product, then any more, each after + or -
product  = power, then any more, each after * or /
power    = -power | operand | operand^power
operand  = number | column | (sum) | I(sum) | function(sum)
"""

import math

from ..notes import listed
from .cursor import Cursor
from .expression import FUNCTIONS, NEGATIVE, Expression, Operation, columns_in, number_text
from .structure import Variable
from .tokens import Token

MOST_DEGREE = 30
MOST_OPERANDS = 100


def read_variable(cursor: Cursor) -> Variable:
    first = cursor.next
    if not cursor.is_at_call:
        return Variable(cursor.column())
    if first.value in {"factor", "as.factor"}:
        return _factor(cursor)
    if first.value == "poly":
        return _poly(cursor)
    return Variable(_with_columns(_Arithmetic(cursor).operand(), cursor, first))


def read_arithmetic(cursor: Cursor) -> Expression:
    first = cursor.next
    return _with_columns(_Arithmetic(cursor).sum(), cursor, first)


def _with_columns(expression: Expression, cursor: Cursor, first: Token) -> Expression:
    if not columns_in(expression):
        raise cursor.error_since(first, "This uses no column, so it is the same in every row.")
    return expression


def _factor(cursor: Cursor) -> Variable:
    cursor.take("name")
    with cursor.brackets():
        if cursor.is_at_call:
            raise cursor.error("factor( ) takes a column as it is.")
        column, baseline = cursor.column(), None
        if _has_option(cursor, "baseline", example='factor(x, baseline = "a")'):
            baseline = _category(cursor)
    return Variable(column, is_factor=True, baseline=baseline)


def _category(cursor: Cursor) -> str:
    if text := cursor.take("text"):
        return text.value
    sign = "-" if cursor.take("-") else ""
    number = cursor.expect("number", wanted="A category in quotation marks")
    return number_text(float(sign + number.value))


def _poly(cursor: Cursor) -> Variable:
    cursor.take("name")
    with cursor.brackets():
        expression = read_arithmetic(cursor)
        cursor.expect(",", wanted="A degree, as in poly(x, 2),")
        degree = cursor.whole_number("The degree", MOST_DEGREE)
        # This is how R asks for plain powers, which are the only kind here.
        if _has_option(cursor, "raw", example="poly(x, 2, raw = TRUE)"):
            if cursor.next.value not in {"TRUE", "T"}:
                raise cursor.error("poly( ) gives plain powers, so raw can only be TRUE.")
            cursor.take("name")
    return Variable(expression, degree)


def _has_option(cursor: Cursor, name: str, example: str) -> bool:
    if not cursor.take(","):
        return False
    first = cursor.next
    if not (first.value == name and cursor.take("name") and cursor.take("=")):
        raise cursor.error(f"The only option here is {name}, as in {example}.", first)
    return True


class _Arithmetic:
    """It counts the operands of one variable, which also bounds the depth of its tree."""

    def __init__(self, cursor: Cursor) -> None:
        self.cursor, self.operands = cursor, 0

    def sum(self) -> Expression:
        left = self.product()
        while sign := self.cursor.take("+", "-"):
            left = Operation(sign.kind, (left, self.product()))
        return left

    def product(self) -> Expression:
        left = self.power()
        while sign := self.cursor.take("*", "/"):
            left = Operation(sign.kind, (left, self.power()))
        return left

    def power(self) -> Expression:
        self.operands += 1
        if self.operands > MOST_OPERANDS:
            raise self.cursor.error(
                f"Arithmetic is limited to {MOST_OPERANDS} operands a variable."
            )
        if sign := self.cursor.take("+", "-"):
            return self.power() if sign.kind == "+" else Operation(NEGATIVE, (self.power(),))
        base = self.operand()
        return Operation("^", (base, self.power())) if self.cursor.take("^") else base

    def operand(self) -> Expression:
        cursor, first = self.cursor, self.cursor.next
        if cursor.take("number"):
            if math.isinf(float(first.value)):
                raise cursor.error("This number is too large to store.", first)
            return float(first.value)
        if cursor.is_at_call:
            self._take_function()
        elif first.kind != "(":
            return cursor.column()
        with cursor.brackets():
            inside = self.sum()
        return Operation(first.value, (inside,)) if first.value in FUNCTIONS else inside

    def _take_function(self) -> None:
        cursor, name = self.cursor, self.cursor.next.value
        if name in {"factor", "as.factor", "poly"}:
            raise cursor.error(f"{name}( ) makes several columns, so it cannot go inside brackets.")
        if name != "I" and name not in FUNCTIONS:
            known = f"{listed([*FUNCTIONS])}, besides factor, poly and I"
            raise cursor.error(f"There is no function {cursor.quoted()}. There are {known}.")
        cursor.take("name")
