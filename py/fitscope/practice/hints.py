"""Say what has probably gone wrong. Text between backticks is shown as code."""

import math
import re

from ..model.notes import counted
from .compare import matches
from .exercise import Answer, Arguments, Exercise, Slip
from .running import Failure

_FOR_ERRORS = {
    r"name '(np|numpy)' is not defined": "Start with `import numpy as np`.",
    r"matmul|not aligned|broadcast|must be square|same number of dim|must match exactly": (
        "The shapes do not fit. Print each `.shape`, and remember that `@` is the matrix "
        "product, while `*` works element by element."
    ),
    r"truth value of an array": (
        "`if` and `max` take one number at a time. Loop, or use `np.where` or `np.maximum`."
    ),
    r"^RecursionError": "A function keeps calling itself. Check the case that should end it.",
    r"^TimeLimit": "Look for a loop that never ends. The traceback shows where it had got to.",
}

_IN_AN_EXERCISE = {
    r"^NotImplementedError": "Replace the line that raises this with your own code.",
    r"'list' object has no attribute '(T|shape|ndim|size|dot|reshape|mean|sum|transpose)'"
    r"|unsupported operand.*'list'|multiply sequence|concatenate list|indices must.*not tuple"
    r"|bad operand.*'list'|not supported between.*'list'": (
        "That is a plain list, as the arguments are. To compute on all of it at once, "
        "convert it with `np.array(…)`."
    ),
    r"^ModuleNotFoundError": "NumPy and the standard library are here, and no other package.",
    r"Singular matrix": (
        "That matrix has no inverse. Check the order of the product: `A.T @ A` has a row for "
        "each coefficient, and `A @ A.T` one for each point."
    ),
    r"^EOFError": "Nobody can answer `input()` here. The data arrives as the arguments.",
    r"^SystemExit": "The code asked Python to exit. Hand the answer back with `return`.",
}

_IN_A_CELL = {
    r"No module named '(matplotlib|seaborn|plotly)'": (
        "No plotting package is here. To draw a curve on a cell's figure, define `predict(x)`."
    ),
    r"^ModuleNotFoundError": (
        "NumPy, Fitscope and the standard library are here, and no other package."
    ),
    r"^EOFError": "Nobody can answer `input()` here. Write the value in the code.",
    r"^FileNotFoundError": (
        "A cell cannot read the site's files, or yours. Its data comes from a figure, or is "
        "written in the code."
    ),
    r"^NameError: name 'x'": (
        "A cell gets `x` only if its `for` attribute names a figure with one predictor. With "
        "several, they are the columns of `X`."
    ),
    r"^NameError: name '[Xy]'": "A cell gets `X` and `y` from the figure in its `for` attribute.",
}

_IN_PREDICT = (
    "To draw it, `predict` is called with one argument: an array of many values of x. "
    "If it takes one number at a time, add `predict = np.vectorize(predict)`."
)


def for_failure(failure: Failure, particular: dict[str, str] = _IN_AN_EXERCISE) -> list[str]:
    if failure.kind == "MemoryError":
        return ["The code ran out of memory. Look for a list or an array that keeps growing."]
    signs = particular | _FOR_ERRORS
    return [hint for sign, hint in signs.items() if re.search(sign, failure.summary)][:1]


def for_cell(failure: Failure, in_predict: bool) -> list[str]:
    if in_predict and failure.kind in ("TypeError", "ValueError"):
        return [_IN_PREDICT]
    if failure.kind == "SyntaxError" and re.search(r"^ +([%!]|>>>)", failure.traceback, re.M):
        return ["A cell is plain Python. Leave out `>>>`, and lines that start with `%` or `!`."]
    return for_failure(failure, _IN_A_CELL)


def slip_behind(exercise: Exercise, wrong: list[tuple[Arguments, Answer]]) -> Slip | None:
    """The slip that explains every wrong answer. One case alone could match by chance."""
    for slip in exercise.slips:
        if all(matches(actual, list(slip.answer(**arguments))) for arguments, actual in wrong):
            return slip
    return None


def for_numbers(actual: Answer, expected: Answer) -> list[str]:
    """What can be said of wrong numbers that fit no known slip."""
    if len(actual) != len(expected):
        return [f"The list has {counted(len(actual), 'number')}, and should have {len(expected)}."]
    if not all(map(math.isfinite, actual)):
        return ["Some of the values are not finite. Look for a division by zero or an overflow."]
    if any(actual == [round(value, places) for value in expected] for places in range(1, 7)):
        return ["These are the right numbers, rounded. Return them with all their digits."]
    return []
