"""Settling 1.234 and 03/04/2026 by the column's other cells and the file's other columns."""

import re
from dataclasses import dataclass, field

import numpy as np

from ...numerics.arrays import Indices
from .numbers import is_currency
from .readings import Reading, Readings

_POINT_CURRENCIES = {"$", "£", "¥"}


@dataclass
class Conventions:
    """What a file has shown of how it writes its values."""

    points_are_the_rule: bool  # as they are between commas and in aligned text
    shown: set[str] = field(default_factory=set)  # types that some column leaves no doubt about
    is_dotted: bool = False  # whether some column has only cells like 1.234, under that rule
    gap_words: set[str] = field(default_factory=set)  # what it writes for a missing value

    def learn(self, found: Readings) -> None:
        readings = found.best
        self.gap_words |= found.gap_words
        if readings[0].is_telling and len(readings) == 1:
            self.shown.add(readings[0].type)
        elif len(readings) > 1 and (thousands := _money_in_thousands(readings)):
            self.shown.add(thousands.type)
        elif len(readings) > 1:
            self.is_dotted |= self._follows_the_rule(readings[0])

    def is_unlikely(self, reading: Reading) -> bool:
        """Whether a mere 1,5 would turn 1.234 into thousands, where points are the rule."""
        dotted = [shape for shape in reading.shapes if "." in shape]
        return (
            self.points_are_the_rule
            and reading.is_telling
            and reading.type == "number:comma"
            and bool(dotted)
            and all(len(re.findall("[.,]", shape)) == 1 for shape in dotted)
        )

    def settle(self, readings: list[Reading]) -> Reading | None:
        """The reading that the rest of the file supports, or None if that leaves a doubt."""
        if len(readings) == 1 or not len(disputed_rows(readings)):
            return readings[0]
        first, second = readings
        if first.shapes != second.shapes:
            return None  # the column contradicts itself
        shown = [reading for reading in readings if reading.type in self.shown]
        if first.type == "number:point":
            return self._settle_mark(readings, shown)
        return shown[0] if len(shown) == 1 else None

    def _settle_mark(self, readings: list[Reading], shown: list[Reading]) -> Reading | None:
        """Amounts of money decide first, then the format's rule, then the other columns."""
        point = readings[0]
        if money := _money_in_thousands(readings):
            return money
        thousands = _looks_like_thousands(readings, at_least=3)
        if self._follows_the_rule(point):
            is_uneven = np.nanmax(point.values) / 10 > np.nanmin(point.values)
            is_doubtful = shown or (is_uneven and thousands)
            return point if point.type in self.shown or not is_doubtful else None
        is_dollars = point.unit in _POINT_CURRENCIES and not _has_only_points(point)
        if not shown and (self.is_dotted or is_dollars):
            return point
        if thousands and not self.points_are_the_rule and thousands.type not in self.shown:
            return None  # this column contradicts the others
        return shown[0] if len(shown) == 1 else None

    def _follows_the_rule(self, reading: Reading) -> bool:
        is_foreign = is_currency(reading.unit) and reading.unit not in _POINT_CURRENCIES
        return self.points_are_the_rule and _has_only_points(reading) and not is_foreign


def disputed_rows(readings: list[Reading]) -> Indices:
    """The rows on which two readings differ; if there are any, those to which both give a value."""
    first, second = (reading.values for reading in readings)
    unread, other_unread = np.isnan(first), np.isnan(second)
    both = np.flatnonzero((first != second) & ~unread & ~other_unread)
    return both if len(both) else np.flatnonzero(unread != other_unread)


def _has_only_points(reading: Reading) -> bool:
    return reading.type == "number:point" and "," not in "".join(reading.shapes)


def _looks_like_thousands(readings: list[Reading], at_least: int) -> Reading | None:
    """The reading in thousands, if cells such as 1.234 stand beside cells such as 987."""
    first, second = (np.abs(reading.values) for reading in readings)
    if ((first == second) & (first >= 100)).any():
        for reading, is_larger in zip(readings, (first > second, second > first), strict=True):
            if is_larger.sum() >= at_least:
                return reading
    return None


def _money_in_thousands(readings: list[Reading]) -> Reading | None:
    """Beside 840 €, 1.212 € is no price with three decimals."""
    is_money = is_currency(readings[0].unit) and readings[0].shapes == readings[1].shapes
    return _looks_like_thousands(readings, at_least=1) if is_money else None
