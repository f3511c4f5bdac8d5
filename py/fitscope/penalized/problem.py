"""A penalized problem, reduced to a size that does not depend on the number of rows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..numerics.arrays import EPSILON, Bools, Floats
from ..numerics.products import combine, dot, gram
from .penalty import Penalty
from .scatter import Scatter
from .shrinkage import RidgeSolution
from .spectrum import Spectrum, from_columns, from_gram, rescaled

_UNSEEN = 1e-20  # a share of the variance of y


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimize ‖y − Xw‖² + α Σ (2·l1ⱼ|wⱼ| + l2ⱼwⱼ²), where y and each column have unit length.

    The user's units live in the factors `l1` and `l2`, so every tolerance in a solver is a plain
    number. A constant column is all zeros.
    """

    scatter: Scatter
    penalty: Penalty
    units: Floats
    """What 1 in the scatter's rows is in the user's units, for each column and then y."""
    blur: Floats
    """The rounding error in each of them, as a share of its deviation."""

    @property
    def p(self) -> int:
        return len(self.units) - 1

    @property
    def constant(self) -> Bools:
        return self.scatter.constant[:-1]

    @property
    def well_conditioned(self) -> bool:
        """Whether XᵀX keeps enough digits to be worked with in place of X."""
        return self.scatter.gram is not None

    @property
    def independent(self) -> bool:
        """Whether, besides, no column that varies is a combination of others."""
        return self.well_conditioned and self.scatter.dependent is None

    @property
    def columns(self) -> Floats:
        """X in a rotated frame, with a row for each column: (p, m), and m ≤ p + 1."""
        return self.scatter.root[:-1]

    @property
    def y(self) -> Floats:
        """The response in the frame of `columns`."""
        y: Floats = self.scatter.root[-1]
        return y

    @cached_property
    def gram(self) -> Floats:
        """XᵀX."""
        known = self.scatter.gram
        return gram(self.columns) if known is None else known[:-1, :-1]

    @cached_property
    def xty(self) -> Floats:
        """Xᵀy: each column's correlation with the response."""
        known = self.scatter.gram
        return dot(self.columns, self.y) if known is None else known[-1, :-1]

    @cached_property
    def spectrum(self) -> Spectrum:
        """The singular value decomposition of X."""
        if self.well_conditioned:
            spectrum = from_gram(self.gram, self.xty, self.rank)
        else:
            spectrum = from_columns(self.columns, self.y, self.scatter.n - 1, self.noise)
        spectrum.axes[:, self.constant] = 0.0
        return spectrum

    @property
    def rank(self) -> int:
        if not self.well_conditioned:
            return len(self.spectrum.singular)
        dependent = self.scatter.dependent
        idle = self.scatter.constant if dependent is None else self.scatter.constant | dependent
        return self.p - int(np.count_nonzero(idle[:-1]))

    @property
    def full_rank(self) -> bool:
        """Whether least squares has just one answer, leaving constant columns aside."""
        varying = self.p - int(self.constant.sum())
        return varying < self.scatter.n and self.rank == varying

    @cached_property
    def noise(self) -> float:
        """The length below which a vector in the frame of `columns` is rounding error."""
        stored = float(self.blur[:-1].min(where=~self.constant, initial=1e-12))
        return stored + EPSILON * min(self.scatter.n, 4096) / 2

    @cached_property
    def deviations(self) -> Floats:
        """The deviation of each column and then y, in the user's units."""
        return self.scatter.deviations * self.units

    @cached_property
    def stretch(self) -> Floats:
        """How much harder the penalty bears on each column than on a standardized one."""
        if self.penalty.standardize:
            return np.ones(self.p)
        varying = self.deviations[:-1][~self.constant]
        typical = varying.max() if len(varying) else 1.0
        return 1 / np.where(self.constant, typical, self.deviations[:-1])

    @cached_property
    def l1(self) -> Floats:
        return self.stretch * (self.penalty.l1_ratio / 2 / float(self.deviations[-1]))

    @cached_property
    def l2(self) -> Floats:
        return (1 - self.penalty.l1_ratio) * self.stretch * self.stretch

    @cached_property
    def alpha_max(self) -> float:
        """The least α at which every weight is zero. Ridge has none."""
        return float((np.abs(self.xty) / self.l1).max()) if self.penalty.l1_ratio else np.inf

    def correlations(self, weights: Floats) -> Floats:
        """Xᵀ(y − Xw)."""
        if self.well_conditioned:
            return self.xty - weights @ self.gram
        used = weights.nonzero()[0]
        return dot(self.columns, self.y - weights[used] @ self.columns.take(used, axis=0))

    def unexplained(self, weights: Floats) -> Floats:
        """‖y − Xw‖², which is 1 − R², for one w or a row of them."""
        residuals = self.y - combine(weights, self.columns)
        squares: Floats = np.einsum("...m,...m->...", residuals, residuals)
        return squares

    def nearest_least_squares(self, weights: Floats) -> Floats:
        """The least-squares weights nearest to these, or these if they fit as well already."""
        if self.unexplained(weights) < _UNSEEN:
            return weights
        singular, axes, rotated_y = self.spectrum
        missing = rotated_y - singular * dot(axes, weights)
        return (
            weights + combine(missing / singular, axes) if missing @ missing > _UNSEEN else weights
        )

    def df(self, weights: Floats, alphas: Floats) -> Floats:
        """For each row of weights, the degrees of freedom of ridge on its nonzero columns alone."""
        used = weights != 0
        df: Floats = used.sum(axis=1).astype(np.float64)
        if self.penalty.l1_ratio < 1:
            changes = np.diff(used, axis=0, prepend=~used[:1]).any(axis=1).nonzero()[0].tolist()
            for start, end in pairwise([*changes, len(used)]):
                if (active := used[start]).any():
                    spectrum = rescaled(self.only(active).spectrum, self.l2[active] ** -0.5)
                    df[start:end] = RidgeSolution(spectrum).df(alphas[start:end])
        return df

    def coef(self, weights: Floats) -> Floats:
        """Weights as coefficients in the user's units."""
        coef: Floats = weights * self.deviations[-1] / self.deviations[:-1] + 0.0  # no −0
        return coef

    def only(self, columns: Bools) -> "Problem":
        """The same problem on some of its columns."""
        if columns.all():
            return self
        kept = np.append(columns, True)
        return Problem(self.scatter.only(kept), self.penalty, self.units[kept], self.blur[kept])
