"""The terms of a linear model: how columns of data become columns of the design matrix.

A term is made from the rows that the model is fitted to. It keeps what it learnt from them, such
as the categories or a centre, so it turns any other rows into features in just the same way.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numerics.arrays import Bools, Floats
from .formula.expression import (
    Expression,
    columns_in,
    evaluate,
    is_arithmetic,
    number_text,
    written,
)
from .notes import power_names
from .undefined import Rows, Undefined, why_undefined

Values = NDArray[Any]
Columns = Mapping[str, Values]
"""Data by name. Dates are days since 1970, and categories are numbers or text."""
Labels = Mapping[str, Callable[[Any], str]]
"""For each column that holds the codes of categories, the text of a code."""

ALL_ROWS = slice(None)

_EPOCH = datetime(1970, 1, 1)
_FIRST_DAY, _LAST_DAY = (datetime.min - _EPOCH).days, (datetime.max - _EPOCH).days
# Floats end near 1e±308, and a fit needs room to add its features up.
_LARGEST_EXPONENT = 290


def date_text(days: float) -> str:
    if not _FIRST_DAY <= days <= _LAST_DAY:
        return number_text(days)
    return str(_EPOCH + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00")


@dataclass(frozen=True)
class Numeric:
    """The features u, u², … up to `degree`, where u is the expression less `centre`."""

    expression: Expression
    degree: int = 1
    centre: float = 0.0
    is_date: bool = False
    """Whether the expression is a column of dates, as it is."""

    @property
    def column(self) -> str | None:
        """The column, if the expression is nothing more."""
        return self.expression if isinstance(self.expression, str) else None

    @property
    def columns(self) -> tuple[str, ...]:
        return columns_in(self.expression)

    @property
    def parts(self) -> tuple["Part", ...]:
        return (self,)

    @property
    def width(self) -> int:
        return self.degree

    @property
    def name(self) -> str:
        if self.degree == 1:
            return self.names[0]
        return f"poly({written(self.expression, str)}, {self.degree})"

    @property
    def names(self) -> tuple[str, ...]:
        u = written(self.expression, str)
        if is_arithmetic(self.expression):
            u = f"I({u})"
        if self.centre and self.is_date:
            u = f"({u} − {date_text(self.centre)})"
        elif self.centre:
            u = f"({u} {'−' if self.centre > 0 else '+'} {number_text(abs(self.centre))})"
        return power_names(u, self.degree)

    def values(self, data: Columns, rows: Rows = ALL_ROWS) -> Floats:
        """The expression in these rows, each of which must have a value."""
        columns = {column: data[column][rows] for column in self.columns}
        values: Floats = evaluate(self.expression, columns)
        if not np.isfinite(values).all():
            raise why_undefined(self.expression, data, rows)
        return values

    def features(self, data: Columns, rows: Rows) -> Iterator[Floats]:
        u = self.values(data, rows)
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
    has_baseline: bool = True
    """If not, the first level has a feature too, since no other term would account for it."""

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def parts(self) -> tuple["Part", ...]:
        return (self,)

    @property
    def width(self) -> int:
        return len(self.levels) - self.has_baseline

    @property
    def labels(self) -> list[str]:
        return [self.label(level) for level in self.levels.tolist()]

    @property
    def name(self) -> str:
        return self.column

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{self.column} = {label}" for label in self.labels[self.has_baseline :])

    def features(self, data: Columns, rows: Rows) -> Iterator[Floats]:
        values = data[self.column][rows]
        known = values == self.levels[0]
        for level in self.levels[self.has_baseline :]:
            indicator = values == level
            known |= indicator
            yield indicator.astype(np.float64)
        if not known.all():
            unseen = values[~known].tolist()[0]
            why = "and that is a category that the model has not seen"
            fact = f"{self.column} = {self.label(unseen)}"
            raise Undefined(fact, why, values == unseen, len(data[self.column]), rows)


Part = Numeric | Categorical


@dataclass(frozen=True, eq=False)
class Interaction:
    """Every product of one feature from each part. As in R, the first part's change fastest."""

    parts: tuple[Part, ...]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(column for part in self.parts for column in part.columns))

    @property
    def width(self) -> int:
        return math.prod(part.width for part in self.parts)

    @property
    def name(self) -> str:
        return ":".join(part.name for part in self.parts)

    @property
    def names(self) -> tuple[str, ...]:
        names = [
            [f"({name})" if isinstance(part, Categorical) else name for name in part.names]
            for part in self.parts
        ]
        return tuple(":".join(each) for each in combinations(names))

    def features(self, data: Columns, rows: Rows) -> Iterator[Floats]:
        if self.width:
            for each in combinations([list(part.features(data, rows)) for part in self.parts]):
                yield reduce(np.multiply, each)


Term = Numeric | Categorical | Interaction
"""Each has `width` features, with their `names` and their values in any rows of any data."""


def term_of(parts: tuple[Part, ...]) -> Term:
    return parts[0] if len(parts) == 1 else Interaction(parts)


def combinations(choices: list[list[Any]]) -> Iterator[tuple[Any, ...]]:
    """One of each list, in the order of an interaction's features."""
    return (each[::-1] for each in product(*reversed(choices)))


def numeric(
    data: Columns,
    expression: Expression,
    used: Bools,
    *,
    degree: int = 1,
    is_date: bool = False,
    may_centre: bool = True,
) -> Numeric:
    """The term for numbers or their powers, from the rows that are `used`."""
    plain = Numeric(expression, is_date=is_date)
    if degree == 1:
        return plain
    u = plain.values(data, used)
    low, high = float(u.min()), float(u.max())
    # Far from 0, the powers of a column are nearly collinear. A date's 0 means nothing anyway.
    is_far = min(abs(low), abs(high)) > high - low
    centre = _round_middle(low, high) if may_centre and (is_far or is_date) else 0.0
    reach = max(abs(low - centre), abs(high - centre))
    if reach and abs(math.log10(reach)) * degree > _LARGEST_EXPONENT:
        size = "large" if reach > 1 else "small"
        raise ValueError(f"The powers of {plain.name} are too {size} to store. Use a lower power.")
    return Numeric(expression, degree, centre, is_date)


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
