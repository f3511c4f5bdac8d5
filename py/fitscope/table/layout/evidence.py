"""How strongly a row's numbers say that it sums up other rows.

Evidence is counted in digits: a match that one ordinary row in 1,000 would have by chance is
worth 3. Each number that matches nothing costs 1.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats


@dataclass(frozen=True)
class Terms:
    """What is needed of some rows, for each column. Arrays of numbers are (column, row)."""

    total: Floats
    count: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, numbers: Floats) -> "Terms":
        total, count = numbers.sum(axis=1), np.full(len(numbers), float(numbers.shape[1]))
        low, high = numbers.min(axis=1, initial=np.inf), numbers.max(axis=1, initial=-np.inf)
        for at in np.flatnonzero(np.isnan(total)).tolist():
            terms = numbers[at][~np.isnan(numbers[at])]
            total[at], count[at] = terms.sum(), len(terms)
            low[at], high[at] = terms.min(initial=np.inf), terms.max(initial=-np.inf)
        return cls(total, count, low, high)

    def __add__(self, other: "Terms") -> "Terms":
        return Terms(
            self.total + other.total,
            self.count + other.count,
            np.minimum(self.low, other.low),
            np.maximum(self.high, other.high),
        )


@dataclass(frozen=True)
class Evidence:
    digits: float
    matches: int
    misses: int
    sums: int  # how many of the matches are sums, and not means


def last_place(number: float) -> float:
    """The last decimal place that a number uses: 0.01 for 2.25."""
    digits, _, exponent = f"{number:.11e}".partition("e")
    decimals = len(digits.rstrip("0").partition(".")[2]) - int(exponent)
    return 10.0 ** -min(max(decimals, 0), 300)


def _precision(numbers: Floats) -> tuple[float, float]:
    """The last place that any of them uses, and the step between them: 50 for 100 and 250."""
    noise = 1e-13 * np.fmax.reduce(np.abs(numbers), initial=0)  # what is left of 0.3 − 0.1 − 0.2
    present = numbers[np.abs(numbers) > noise].tolist()
    place = min(map(last_place, present), default=1.0)
    multiples = [round(number / place) for number in present if abs(number) < 1e15 * place]
    return place, place * max(1, math.gcd(*multiples))


def sum_tolerance(values: Floats, counts: Floats, places: Floats) -> Floats:
    """How far a sum may be from that of its rounded terms: three standard errors, but under 2%."""
    rounding = np.minimum(places * (0.5 + 0.87 * np.sqrt(counts)), 0.02 * np.abs(values))
    return np.maximum(rounding, 1e-9 * np.abs(values))


class Scales:
    """The precision of each column, which says how easily its numbers match by chance."""

    def __init__(self, sample: Floats) -> None:
        self.places, self.grains = np.array(list(map(_precision, sample))).T

    def weigh(self, claims: Iterable[tuple[Floats, Terms]]) -> Evidence:
        """The evidence that each row of numbers is the sum or mean of its terms."""
        # Columns that are multiples of each other match together, so they count once.
        digits: dict[float, float] = {}
        matches = misses = sums = 0
        for values, terms in claims:
            for at in np.flatnonzero(~np.isnan(values) & (terms.count > 0)).tolist():
                value, low, high = float(values[at]), float(terms.low[at]), float(terms.high[at])
                as_sum = self._as_sum(value, terms, at)
                found = self._as_mean(value, terms, at) if as_sum is None else as_sum
                if found is None:
                    misses += 1
                    continue
                matches += 1
                sums += bool(as_sum is not None and value)
                position = round((value - low) / (high - low or abs(low) or 1), 4)
                digits[position] = max(found, digits.get(position, 0))
        return Evidence(sum(digits.values()) - misses, matches, misses, sums)

    def _as_sum(self, value: float, terms: Terms, at: int) -> float | None:
        miss = abs(value - terms.total[at])
        if not miss <= 0.02 * abs(value):
            return None
        # A total of unrounded numbers may itself be rounded.
        place = self.places[at] if self.places[at] > 1e-6 else last_place(value)
        if miss > sum_tolerance(np.array(value), terms.count[at], np.array(place)):
            return None
        largest = max(-terms.low[at], terms.high[at])
        doubles = terms.count[at] > 4 and value == 2 * terms.high[at]
        if doubles or value in (0, terms.low[at], terms.high[at]):
            return 0  # the next in a series that doubles, or a copy of one term
        scale = max(abs(value), terms.high[at] - terms.low[at])
        chance = (2 * miss + self.grains[at]) / scale
        # To lie far beyond every term is unusual in itself.
        return max(0.0, float(-np.log10(chance) + 2 * np.log10(max(1, abs(value) / largest))))

    def _as_mean(self, value: float, terms: Terms, at: int) -> float | None:
        miss = abs(value - terms.total[at] / terms.count[at])
        rounding = 0.5 * self.places[at] / terms.count[at] + 1e-9 * abs(value)
        if not miss <= 0.5 + rounding or miss > (place := last_place(value)) / 2 + rounding:
            return None
        if not value:
            return 0  # the mean of any centred column, and the commonest number in a sparse one
        # Ordinary values crowd around the mean, within about a quarter of their range.
        scale = (terms.high[at] - terms.low[at]) / 4
        is_rounded = place < self.places[at] or miss > self.places[at]
        step = place if is_rounded else self.grains[at]
        return float(np.log10(max(1, scale / (2 * miss + step))))


def is_statistic(values: Floats, numbers: Floats) -> bool:
    """Whether a row gives the median, spread, least, greatest or count of every column."""
    fitting = set(range(8))
    for value, column in zip(values, numbers, strict=True):
        terms = np.sort(column[~np.isnan(column)])
        if not np.isnan(value) and len(terms) > 1:
            median = (terms[len(terms) // 2] + terms[(len(terms) - 1) // 2]) / 2
            spreads = terms.std(ddof=1), terms.std(), terms.var(ddof=1)
            error = spreads[0] / math.sqrt(len(terms))
            statistics = np.array([median, *spreads, error, terms[0], terms[-1], len(terms)])
            tolerance = 0.51 * last_place(value) + 1e-9 * abs(value)
            fitting &= set(np.flatnonzero(np.abs(statistics - value) <= tolerance).tolist())
    return bool(fitting)
