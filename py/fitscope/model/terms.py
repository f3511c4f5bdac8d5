"""The terms of a linear model: how a column of data becomes columns of the design matrix.

A term is made from the rows that the model is fitted to. It keeps what it learnt from them, such
as the categories or a centre, so it turns any other rows into features in just the same way.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numerics.arrays import Bools, Floats, Indices
from .notes import counted, power_names

Values = NDArray[Any]
Columns = Mapping[str, Values]
"""Data by name. Dates are days since 1970, and categories are numbers or text."""

_EPOCH = datetime(1970, 1, 1)
_FIRST_DAY, _LAST_DAY = (datetime.min - _EPOCH).days, (datetime.max - _EPOCH).days
# Floats end near 1e±308, and a fit needs room to add its features up.
_LARGEST_EXPONENT = 290


def number_text(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def date_text(days: float) -> str:
    if not _FIRST_DAY <= days <= _LAST_DAY:
        return number_text(days)
    return str(_EPOCH + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00")


@dataclass(frozen=True)
class Numeric:
    """The features u, u², … up to `degree`, where u is x or log(x), less `centre`."""

    column: str
    log: bool = False
    degree: int = 1
    centre: float = 0.0
    is_date: bool = False

    @property
    def width(self) -> int:
        return self.degree

    @property
    def names(self) -> tuple[str, ...]:
        u = f"log({self.column})" if self.log else self.column
        if self.centre and self.is_date and not self.log:
            u = f"({u} − {date_text(self.centre)})"
        elif self.centre:
            u = f"({u} {'−' if self.centre > 0 else '+'} {number_text(abs(self.centre))})"
        return power_names(u, self.degree)

    def features(self, data: Columns, rows: Bools | slice) -> Iterator[Floats]:
        u = data[self.column][rows]
        if self.log:
            if (u <= 0).any():
                raise ValueError(
                    f"{self.column} must be above 0, because the model takes its logarithm."
                )
            u = np.log(u)
        if self.centre:
            u = u - self.centre
        yield u
        for power in range(2, self.degree + 1):
            yield u**power


@dataclass(frozen=True, eq=False)
class Categorical:
    """A feature for each level but the first, the baseline: 1 in that level's rows, else 0."""

    column: str
    levels: Values
    label: Callable[[Any], str] = str
    """How a level is written."""

    @property
    def width(self) -> int:
        return len(self.levels) - 1

    @property
    def labels(self) -> list[str]:
        return [self.label(level) for level in self.levels.tolist()]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{self.column} = {label}" for label in self.labels[1:])

    def features(self, data: Columns, rows: Bools | slice) -> Iterator[Floats]:
        values = data[self.column][rows]
        known = values == self.levels[0]
        for level in self.levels[1:]:
            indicator = values == level
            known |= indicator
            yield indicator.astype(np.float64)
        if not known.all():
            unseen = self.label(values[~known].tolist()[0])
            raise ValueError(f"{self.column} = {unseen} is a category that the model has not seen.")


Term = Numeric | Categorical
"""Each has `width` features, with their `names` and their values in any rows of any data."""


class NoLogarithm(ValueError):
    """A column's logarithm was asked for, and these `rows` (from 0) have none."""

    def __init__(self, column: str, rows: Indices) -> None:
        self.rows = rows
        where = f"row {rows[0] + 1:,}"
        if len(rows) > 1:
            where = f"{counted(len(rows), 'row')}, starting with {where}"
        super().__init__(
            f"{column} is 0 or negative in {where}, and only a positive number has a logarithm."
        )


def numeric(
    data: Columns,
    column: str,
    used: Bools,
    *,
    log: bool = False,
    degree: int = 1,
    is_date: bool = False,
) -> Numeric:
    """The term for a column of numbers, from the rows that are `used`."""
    if log and (without := used & (data[column] <= 0)).any():
        raise NoLogarithm(column, np.flatnonzero(without))
    term = Numeric(column, log, is_date=is_date)
    if degree == 1:
        return term
    (u,) = term.features(data, used)
    low, high = float(u.min()), float(u.max())
    # Far from 0, the powers of a column are nearly collinear. A date's 0 means nothing anyway.
    is_far = min(abs(low), abs(high)) > high - low
    centre = _round_middle(low, high) if is_far or is_date else 0.0
    reach = max(abs(low - centre), abs(high - centre))
    if reach and abs(math.log10(reach)) * degree > _LARGEST_EXPONENT:
        size = "large" if reach > 1 else "small"
        raise ValueError(f"The powers of {column} are too {size} to store. Use a lower power.")
    return replace(term, degree=degree, centre=centre)


def categorical(
    data: Columns,
    column: str,
    used: Bools,
    *,
    baseline: object = None,
    label: Callable[[Any], str] = str,
) -> Categorical:
    """The term for the categories that the `used` rows have, in order, but for the baseline.

    That is the first in order, unless `baseline` is one of them.
    """
    ordered = np.sort(data[column][used])
    levels = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    if baseline is not None:
        levels = np.append(levels[levels == baseline], levels[levels != baseline])
    return Categorical(column, levels, label)


def _round_middle(low: float, high: float) -> float:
    """A number near the middle with few digits, since it appears in the features' names."""
    half = (high - low) / 2
    if not 0 < half < math.inf:
        return 0.0
    return round(low + half, -math.floor(math.log10(half)))
