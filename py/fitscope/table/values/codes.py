"""Codes for missing: a number such as −999 among measurements."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats

_NINES = re.compile(r"9{2,}(\.9+)?|9\.9{2,}")
_LIKE_NINES = re.compile(
    r"9+[678]|7{2,}|8{2,}|9{3,}\.(25|5)"  # of surveys and well logs
    r"|3276[78]|65535|214748364[78]|3\.4\d*e\+38"  # the ends of a number type's range
    r"|1e\+[23]\d|9\.9\d*e\+3[67]"  # the fill values of climate models and instruments
)
_SHORT = {-9, -9.9, -0.99, -0.999}  # codes only where nothing else is negative
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Suspects:
    codes: list[float]
    is_sure: bool


def find_codes(values: Floats) -> Suspects | None:
    """A code is spelt like one or is repeated, and lies far outside the column's other values.

    Zero is never a code. Nor is a ceiling, which the other values come close to.
    """
    found = []
    if np.isnan(values).any():
        values = values[~np.isnan(values)]
    for sign, extreme in (-1, np.min), (1, np.max):
        rest = values
        codes: list[float] = []
        while len(codes) < 3 and len(rest):
            code = float(extreme(rest))
            if not (sign * code > 0 and (code.is_integer() or _is_typical(code) or code in _SHORT)):
                break
            count = int(np.count_nonzero(rest == code))
            # A lone 88 or 997 is an outlier, unless it stands beside another code.
            is_telling = _is_nines(code) or (_is_typical(code) and (abs(code) > 999 or bool(codes)))
            if count == 1 and not is_telling:
                break
            rest = rest[rest != code]
            codes.append(code)
            if (is_sure := _is_surely_a_code(code, count, rest)) is not None:
                found.append(Suspects(list(codes), is_sure and all(map(_is_nines, codes))))
                values, codes = rest, []
    if not found:
        return None
    every = sorted(code for suspects in found for code in suspects.codes)
    return Suspects(every, all(suspects.is_sure for suspects in found))


def _is_nines(code: float) -> bool:
    return bool(_NINES.fullmatch(f"{abs(code):.15g}"))


def _is_typical(code: float) -> bool:
    return _is_nines(code) or bool(_LIKE_NINES.fullmatch(f"{abs(code):.15g}"))


def _is_surely_a_code(code: float, count: int, rest: Floats) -> bool | None:
    """True if this is surely a code, False if it may be one, and None if it is a value."""
    if len(rest) < 3:
        return None
    low, high = float(rest.min()), float(rest.max())
    gap, spread = (low - code if code < 0 else code - high), high - low
    is_only_negative = code < 0 <= low
    if not is_only_negative and gap <= spread / 2:
        return None
    distinct = set(rest[:: 1 + len(rest) // 500].tolist())

    # The more it looks like a code, the nearer to the other values it may lie.
    is_far = gap > 3 * spread > 0
    if _is_nines(code) and code < 0:
        if code == -99 and count == 1 and gap <= spread:
            return None  # a heavy tail reaches as far
        return (is_far and len(distinct) > 2) or (is_only_negative and count > 1)
    if _is_typical(code) and code > 0:
        are_prices = 2 * sum(f"{value:g}".endswith("9") for value in distinct) > len(distinct)
        is_telling = len(rest) >= 10 or (code > 5 * high and (count > 1 or code > 99))
        may_be = is_far and is_telling and not are_prices
    elif (code in _SHORT and is_only_negative) or (_is_typical(code) and is_far):
        may_be = True
    elif len(distinct) < 8:
        may_be = False  # levels, such as doses of 1, 10 and 1000
    elif code > 0:
        may_be = gap > 10 * spread and code >= 10
    else:
        may_be = gap > 2 * spread or (is_only_negative and count > 2 and gap > spread / 4)
    return False if may_be else None


def as_numbers(codes: Sequence[str | float]) -> list[float]:
    """Those of the user's codes that are numbers. A comma is a decimal mark here."""
    texts = [str(code).strip().replace("−", "-").replace(",", ".") for code in codes]
    return [float(text) for text in texts if _NUMBER.fullmatch(text)]
