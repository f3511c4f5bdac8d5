"""Reading x from y on a fitted line or curve, as a calibration is read.

The estimate is the x at which the fit is y. There the reading and the fit differ by an error of
deviation s(x), which joins the noise in the reading with the standard error of the fit. There are
two ways to turn that into an interval for x:

    Wald        x ± t·s(x) / |slope|, which takes the band to be straight and of even width
    inversion   all x whose prediction interval, fit(x) ± t·s(x), holds y
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..model.along import Along
from ..model.notes import Note
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Bools, Floats

IntervalMethod = Literal["wald", "inversion"]

# A curve is followed in this many steps across the data, and as far again on each side.
_STEPS = 256
# A slope is measured over this share of the data's range, or less near a limit such as log's 0.
_NUDGE = 1e-5
# The search for the end of an interval starts short of Wald's, and grows by this factor each step.
_GROWTH, _MOST_GROWTHS = 1.5, 60
_HALVINGS = 60

_NO_SLOPE = Note("no-slope", "The fit has no slope, so y says nothing of x.")
_UNCLEAR = Note("unclear-slope", "The fit does not clearly change with x, so x could be anything.")
_UNREACHED = Note("not-reached", "Where the curve does not reach y near the data, x is undefined.")
_OPEN = Note("open-interval", "An interval is open on a side where the data set no limit to x.")
_OUTSIDE = Note("extrapolation", "An x lies outside the range that was fitted, so it is a guess.")


@dataclass(frozen=True, eq=False, repr=False)
class InversePrediction:
    """Arrays have an entry for each y."""

    x: Floats
    stderr: Floats
    lower: Floats
    upper: Floats
    notes: list[Note]

    def __repr__(self) -> str:
        columns = np.column_stack([self.x, self.stderr, self.lower, self.upper])
        rows = [list(map(number, values, (6, 4, 6, 6))) for values in columns.tolist()]
        return paragraphs(table([["x", "std. error", "from", "to"], *rows]), self.notes)


@dataclass(frozen=True, eq=False)
class Calibration:
    """Readings to turn into x. Both functions take an x for each reading."""

    y: Floats
    along: Along
    fit: Callable[[Floats], Floats]
    deviation: Callable[[Floats], Floats]
    """s(x)."""
    t: float
    rounding: float
    """A change in the fit that is no larger is no change."""

    def read(self, method: IntervalMethod, is_clear: bool) -> InversePrediction:
        """`is_clear` says whether the fit beats a level line, without which x has no limits."""
        if abs(self._rise) <= self.rounding:
            undefined = np.full(len(self.y), np.nan)
            return InversePrediction(undefined, undefined, undefined, undefined, [_NO_SLOPE])
        x, reached = self._solve()
        stderr = self.deviation(x) / abs(self._slope(x))
        margin = self.t * stderr
        if not is_clear:
            lower, upper = x - math.inf, x + math.inf
        elif method == "wald":
            lower, upper = x - margin, x + margin
        else:
            lower, upper = self._end(x, -margin), self._end(x, margin)
        x, stderr, lower, upper = np.where(reached, [x, stderr, lower, upper], np.nan)

        notes = [] if reached.all() else [_UNREACHED]
        if np.isinf([lower, upper]).any():
            notes.append(_OPEN if is_clear else _UNCLEAR)
        if (np.fmax(self.along.low - x, x - self.along.high) > _NUDGE * self._range).any():
            notes.append(_OUTSIDE)
        return InversePrediction(x, stderr, lower, upper, notes)

    @property
    def _range(self) -> float:
        return self.along.high - self.along.low

    @cached_property
    def _rise(self) -> float:
        """Of the fit, across the data. That of a curve that turns there is refused."""
        heights = self.fit(np.linspace(self.along.low, self.along.high, _STEPS + 1))
        steps = np.diff(heights)
        if not self.along.is_line and min(-steps.min(), steps.max()) > self.rounding:
            raise ValueError(
                "The curve turns within the range of the data, so one y can belong to more than "
                "one x. Fit only the part where it rises, or only where it falls."
            )
        return float(heights[-1] - heights[0])

    @cached_property
    def _branch(self) -> tuple[float, float]:
        """How far x may go. A curve is trusted for the data's range again, or until it turns."""
        if self.along.is_line:
            return -math.inf, math.inf
        return self._reach(self.along.low, -1), self._reach(self.along.high, 1)

    def _reach(self, start: float, side: int) -> float:
        x = np.maximum(start + side * np.linspace(0, self._range, _STEPS + 1), self.along.least)
        try:
            goes_on = np.sign(np.diff(self.fit(x))) == side * np.sign(self._rise)
        except ValueError:  # A term such as log(100 − x) has no value out there.
            return start
        return float(x[np.logical_and.accumulate(goes_on).sum()])

    def _solve(self) -> tuple[Floats, Bools]:
        """The x at which the fit is y, and whether there is one."""
        if self.along.is_line:
            low = np.full(len(self.y), self.along.low)
            return low + (self.y - self.fit(low)) / self._slope(low), np.isfinite(self.y)
        low, high = (np.full(len(self.y), end) for end in self._branch)
        sign = np.sign(self._rise)
        reached = (sign * (self.y - self.fit(low)) >= 0) & (sign * (self.fit(high) - self.y) >= 0)
        return _boundary(lambda x: sign * (self.y - self.fit(x)) > 0, low, high), reached

    def _slope(self, x: Floats) -> Floats:
        if self.along.is_line:
            return np.full(len(x), self._rise / self._range)
        nudge = _NUDGE * np.clip(x - self.along.least, _NUDGE * self._range, self._range)
        left, right = np.clip([x - nudge, x + nudge], *self._branch)
        return np.asarray((self.fit(right) - self.fit(left)) / (right - left))

    def _end(self, x: Floats, margin: Floats) -> Floats:
        """Going from x the way of Wald's margin, where y leaves the prediction interval."""

        def holds_y(at: Floats) -> Bools:
            return abs(self.y - self.fit(at)) < self.t * self.deviation(at)

        inside, step = x, np.clip(margin, -self._range, self._range) / 2
        for _ in range(_MOST_GROWTHS):
            outside = np.clip(x + step, *self._branch)
            if not (is_open := holds_y(outside)).any():
                break
            inside, step = np.where(is_open, outside, inside), np.where(is_open, _GROWTH, 1) * step
        end = np.where(is_open, np.copysign(math.inf, margin), _boundary(holds_y, inside, outside))
        return np.where(np.isnan(margin), np.nan, end)


def _boundary(holds: Callable[[Floats], Bools], inside: Floats, outside: Floats) -> Floats:
    """Where a condition stops holding, by bisection."""
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        held = holds(middle)
        inside, outside = np.where(held, middle, inside), np.where(held, outside, middle)
    return inside
