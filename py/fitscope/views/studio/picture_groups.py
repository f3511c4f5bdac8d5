"""The second predictor in a picture, which has a line and a colour for each of a few values."""

import math
from typing import NamedTuple

import numpy as np

from ...model.design import Design
from ...numerics.arrays import Floats, Indices

# The page has this many looks. More lines than that still show how slopes differ.
MOST_GROUPS, MOST_INTERACTING = 12, 60
# Categories that only shift the line get colours unasked up to here.
FEW_GROUPS = 6


class Groups(NamedTuple):
    values: Floats
    of_rows: Indices  # each row's place in `values`


def partners_of(design: Design, column: str) -> list[str]:
    """The other columns of the terms that this one is in."""
    shared = (name for term in design.terms if column in term.columns for name in term.columns)
    return [name for name in dict.fromkeys(shared) if name != column]


def companions_of(design: Design, column: str) -> list[str]:
    """The columns worth a line for each value: those it interacts with, then other categories."""
    partners = [name for name in partners_of(design, column) if _count(design, name) != 1]
    interacting = [name for name in partners if _count(design, name) <= MOST_INTERACTING]
    interacting.sort(key=lambda name: design.levels_of(name) is None)
    others = [name for name in design.columns if 2 <= _count(design, name) <= MOST_GROUPS]
    return [name for name in dict.fromkeys([*interacting, *others]) if name != column]


def usual_companion(design: Design, column: str, companions: list[str]) -> str | None:
    partners = partners_of(design, column)
    suited = (name for name in companions if name in partners or _count(design, name) <= FEW_GROUPS)
    return next(suited, None)


def groups_of(design: Design, column: str, values: Floats) -> Groups:
    """Its categories, or else a low, a middle and a high value, each with the rows nearest it."""
    if categories := design.levels_of(column):
        order = np.argsort(categories.levels)
        places = order[np.searchsorted(categories.levels[order], values)]
        return Groups(categories.levels.astype(np.float64), places)
    few = _few_values(values)
    return Groups(few, np.searchsorted(few[:-1] / 2 + few[1:] / 2, values))


def _few_values(values: Floats) -> Floats:
    """The middle of each third of the rows, as a round number if the data has room for one."""
    places = [len(values) * sixths // 6 for sixths in (1, 3, 5)]
    low, middle, high = np.partition(values, places)[places].tolist()
    least, greatest = float(values.min()), float(values.max())
    if low == high:
        return np.array(sorted({least, middle, greatest}))
    decimals = 1 - math.floor(math.log10(high - low))
    rounded = {min(max(round(value, decimals), least), greatest) for value in (low, middle, high)}
    return np.array(sorted(rounded))


def _count(design: Design, column: str) -> int:
    """The number of its categories, or 0 for numbers."""
    categories = design.levels_of(column)
    return len(categories.levels) if categories else 0
