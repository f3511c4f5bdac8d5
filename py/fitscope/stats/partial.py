"""One predictor's part in a model of many, in two dimensions.

A plot of y against x shows the slope of x alone, which may even have the other sign. Two plots
show the slope that the model has:

- Hold the other predictors at fixed values h. The model is then a curve f(x, h), and each row is
  drawn at its own residual from that curve, f(xᵢ, h) + eᵢ. These are its partial residuals.
- Take from both x and y what the other columns explain. Least squares on what is left gives the
  model's own coefficient and residuals (Frisch, Waugh and Lovell): the added-variable plot.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..model.design import Design
from ..model.fit import Fit
from ..model.formula.expression import evaluate
from ..model.projection import projection_of
from ..model.terms import Columns, Numeric, Term
from ..numerics.arrays import Bools, Floats
from ..numerics.products import combine
from ..numerics.weighting import unweighted


class Held:
    """A design with every predictor at a fixed value, from which a few at a time are set `free`."""

    def __init__(self, design: Design, values: Mapping[str, float]) -> None:
        self.design, self.values = design, values
        self.row = design.matrix({name: np.array([value]) for name, value in values.items()})[0]

    def is_defined(self, free: Columns) -> Bools:
        """Whether the model has a value at each place: log(a − b) may not, once b is held."""
        data = self._data(free)
        defined = np.ones(_length(free), dtype=bool)
        for term, _ in self._moving(free):
            for part in term.parts:
                if isinstance(part, Numeric) and part.column is None:
                    defined &= np.isfinite(evaluate(part.expression, data))
        return defined

    def matrix(self, free: Columns) -> Floats:
        """The rows of X at these places, in all of which the model must be defined."""
        X = np.tile(self.row, (_length(free), 1))
        for j, feature in self._features(free):
            X[:, j] = feature
        return X

    def change(self, fit: Fit, free: Columns) -> Floats:
        """f(free, h) − f(h). Only the terms that move are computed, however many stay."""
        total = np.zeros(_length(free))
        for j, feature in self._features(free):
            total += fit.coef[j] * (feature - self.row[j])
        return total

    def partial_residuals(self, fit: Fit, free: Columns) -> Floats:
        """f(free, h) + e for each row of the fit, or NaN where f has no value."""
        defined = self.is_defined(free)
        rows = slice(None) if defined.all() else defined
        change = np.full(len(defined), np.nan)
        change[rows] = self.change(fit, {name: values[rows] for name, values in free.items()})
        heights: Floats = fit.model.predict(self.row[None], 0.0) + change
        return heights + fit.residuals

    def _moving(self, free: Columns) -> list[tuple[Term, slice]]:
        every = zip(self.design.terms, self.design.spans, strict=True)
        return [(term, span) for term, span in every if not free.keys().isdisjoint(term.columns)]

    def _data(self, free: Columns) -> Columns:
        needed = {name for term, _ in self._moving(free) for name in term.columns}
        held = {name: np.broadcast_to(self.values[name], _length(free)) for name in needed}
        return {**held, **free}

    def _features(self, free: Columns) -> Iterator[tuple[int, Floats]]:
        data = self._data(free)
        for term, span in self._moving(free):
            yield from enumerate(term.features(data, slice(None)), span.start)


class AddedVariable(NamedTuple):
    """What the other columns leave unexplained of one column, and of the response."""

    x: Floats
    y: Floats


def added_variable(fit: Fit, j: int) -> AddedVariable:
    """For column j of a least-squares fit, with no second fit.

    With C = (ZZᵀ)⁻¹, the combination CⱼZ is orthogonal to every column but the jth. Divided by Cⱼⱼ
    it holds that column once, so it is the column less its regression on the others.
    """
    model = projection_of(fit, "An added-variable plot")
    scaling, W = model.plane.x_scaling, model.factor.W
    if scaling.constant[j] or model.factor.collinear(scaling.constant)[j]:
        raise ValueError(f"The other terms explain all of {fit.names[j]}, so it adds nothing.")
    C_j = W[:, j] @ W
    x = unweighted(combine(C_j / C_j[j], model.Z), model.weights) * scaling.scale[j]
    return AddedVariable(x, fit.coef[j] * x + fit.residuals)


def _length(columns: Columns) -> int:
    return len(next(iter(columns.values())))
