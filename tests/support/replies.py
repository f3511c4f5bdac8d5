"""Check a reply against its annotation, in the ways that mypy cannot."""

import dataclasses
import math
from collections.abc import Sequence
from types import UnionType
from typing import Literal, NotRequired, Required, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from fitscope.numerics.arrays import Measure
from fitscope.views.replies import Rows

SCALARS = {float: (float, int, np.number), int: (int, np.integer), bool: (bool, np.bool_)}


def mismatches(value, hint, at="reply"):
    """Where `value` is not what the page has been told to expect."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Required, NotRequired):
        return mismatches(value, parts[0], at)
    if origin in (Union, UnionType):
        return min((mismatches(value, part, at) for part in parts), key=len)
    if origin in (list, Sequence, tuple) and isinstance(value, list | tuple):
        hints = parts if origin is tuple and ... not in parts else parts[:1] * len(value)
        inner = [(*pair, f"{at}[]") for pair in zip(value, hints, strict=True)]
    elif origin is dict and isinstance(value, dict):
        inner = [(item, parts[1], f"{at}.{key}") for key, item in value.items()]
    elif isinstance(value, dict) and hasattr(hint, "__required_keys__"):
        hints = get_type_hints(hint, include_extras=True)
        if wrong := (hint.__required_keys__ - value.keys()) | (value.keys() - hints.keys()):
            return [f"{at} lacks or should not have {sorted(wrong)}"]
        inner = [(item, hints[key], f"{at}.{key}") for key, item in value.items()]
    elif type(value) is hint and (dataclasses.is_dataclass(hint) or hasattr(hint, "_fields")):
        hints = get_type_hints(hint, include_extras=True)
        inner = [(getattr(value, key), hints[key], f"{at}.{key}") for key in hints]
    else:
        return [] if _is_a(value, hint) else [f"{at} is not {hint}: {value!r:.80}"]
    return [found for item in inner for found in mismatches(*item)]


def _is_a(value, hint):
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Measure:
        return isinstance(value, SCALARS[float])
    if hint == Rows:
        return isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype == float
    if origin is Literal:
        return value in parts
    if origin in (NDArray, np.ndarray):
        element = get_args(parts[-1])[0] if origin is np.ndarray else parts[-1]
        is_vector = isinstance(value, np.ndarray) and value.ndim == 1
        return is_vector and np.issubdtype(value.dtype, get_origin(element) or element)
    if hint in SCALARS:
        return isinstance(value, SCALARS[hint]) and math.isfinite(value)
    if hint is str:
        return type(value) is str  # A Note is a str too, but does not arrive as one.
    return type(hint) is type and isinstance(value, hint)
