"""Read what the reader's function returned, and compare it with the right answer."""

import math
from numbers import Real

import numpy as np

from .exercise import Answer

TOLERANCE = 1e-6
_LONGEST = 50


def agreement(actual: Answer, expected: Answer) -> list[bool]:
    """Which numbers are right, to within TOLERANCE times the largest that is expected."""
    allowed = TOLERANCE * max(map(abs, expected))
    return [abs(got - wanted) <= allowed for got, wanted in zip(actual, expected, strict=False)]


def matches(actual: Answer, expected: Answer) -> bool:
    return len(actual) == len(expected) and all(agreement(actual, expected))


def numbers_in(value: object) -> Answer | None:
    """The numbers in a short list, tuple or array, even if each is wrapped in a list of its own."""
    if isinstance(value, np.ndarray) and value.size <= _LONGEST:
        value = value.ravel().tolist()
    if not isinstance(value, list | tuple) or len(value) > _LONGEST:
        return None
    items = [item[0] if _is_single(item) else item for item in value]
    return [_as_float(item) for item in items] if all(map(_is_number, items)) else None


def form_fault(value: object) -> str | None:
    """Why a value is not a plain, flat list of numbers."""
    if value is None:
        return "The function returned `None`. End it with `return`: printing is not returning."
    if isinstance(value, np.ndarray):
        method = "tolist" if value.ndim == 1 else "ravel().tolist"
        return f"That is a NumPy array, and a plain list is wanted. Add `.{method}()` to it."
    if not isinstance(value, list):
        return f"That is of type `{type(value).__name__}`, and a plain list is wanted."
    for item in value[:_LONGEST]:
        if isinstance(item, list | tuple | np.ndarray):
            return (
                "The list has lists or arrays inside it. Make it flat: one number after another, "
                "as `[first, *rest]` or `.ravel().tolist()` gives."
            )
        if not _is_number(item):
            return f"The list holds a value of type `{type(item).__name__}`. Each must be a float."
    return f"The list has {len(value):,} items, far too many." if len(value) > _LONGEST else None


def _is_single(item: object) -> bool:
    if isinstance(item, np.ndarray):
        return item.ndim == item.size == 1
    return isinstance(item, list) and len(item) == 1


def _is_number(item: object) -> bool:
    return isinstance(item, Real) and not isinstance(item, bool)


def _as_float(number: Real) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf
