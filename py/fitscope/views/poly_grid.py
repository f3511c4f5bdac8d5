"""Where the polynomial widget evaluates its curves, with all there that no slider changes."""

from functools import cached_property

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.centring import is_constant
from .array_points import ends_of
from .poly_equation import with_margin
from .poly_study import HIGHEST_DEGREE, Study

_CURVE_POINTS = 300
_SPREAD_POINTS = 100
_FEW_POINTS = 40


class Grid:
    """A basis has a column for each place that is `drawn`, and then for places across the data."""

    def __init__(self, study: Study, span: list[float] | None) -> None:
        self.study = study
        low, high = ends = ends_of(study.x)
        usual = with_margin(ends)
        if is_constant(np.array(ends)):
            room = abs(low) or 1.0
            usual = [low - room, high + room]
        start, end = span or usual
        marks = study.x if study.n <= _FEW_POINTS else ends
        places = np.concatenate([np.linspace(start, end, _CURVE_POINTS), marks])
        self.drawn = np.sort(places, kind="stable")
        """Across `span`, and through each point if they are few."""
        self._places = np.concatenate([self.drawn, np.linspace(low, high, _SPREAD_POINTS)])

    @cached_property
    def polynomials(self) -> Floats:
        return self.study.degrees.polynomials(self._places)

    @cached_property
    def powers(self) -> Floats:
        return self.study.shift.powers(self._places, HIGHEST_DEGREE)

    @cached_property
    def least_squares(self) -> Floats:
        """The curve of each degree."""
        return self.study.degrees.curves(self.polynomials[:, : len(self.drawn)])
