"""A penalized problem, reduced to a size that does not depend on the number of rows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from .answers import Answers
from .arrays import EPSILON, Bools, Floats
from .downdate import Downdated
from .krylov import krylov_svd
from .products import combine, dot, gram
from .scatter import Scatter
from .svd import SVD, from_columns, from_gram, rescaled

# An RSS below this share of the variance of y is rounding error.
_NEGLIGIBLE_RSS = 1e-20
# A ridge term above this makes XᵀX safe to solve with, however the columns are related.
SAFE_RIDGE = 1e-6
# With fewer rows or columns, a whole decomposition is as quick as Lanczos's method.
_KRYLOV_SIZE = 100


def violation(correlations: Floats, w: Floats, bound: Floats) -> Floats:
    """How far each column is from the optimality conditions.

    Its correlation must be ±`bound` where w is not 0, and within ±`bound` where w is 0.
    """
    distances: Floats = np.abs(correlations - bound * np.sign(w)) - bound * (w == 0)
    return distances


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimize ‖y − Xw‖² + λ Σ (2·l1ⱼ|wⱼ| + l2ⱼwⱼ²), where y and each column have unit length.

    Everything is centred, so there is no intercept, and a constant column is all zeros. λ is the
    user's own. For the mix a, `l1` is a/2 and `l2` is 1 − a, each converted to its column's new
    units. With no units left in X and y, every tolerance in a solver is a plain number.
    """

    scatter: Scatter | Downdated
    l1_ratio: float
    standardize: bool
    n_total: int
    """The rows of the whole data. A training fold with fewer gets its share of λ."""
    units: Floats
    """What 1 in the scatter's rows is in the user's units, for each column and then y."""
    rounding: Floats
    """The rounding error in each of them, as a share of its deviation."""
    answers: Answers = field(default_factory=Answers, init=False)

    @property
    def p(self) -> int:
        return len(self.units) - 1

    @property
    def capacity(self) -> int:
        """One more than the number of columns that the lasso could hold at once."""
        return 1 + min(self.p, self.scatter.n)

    @property
    def constant(self) -> Bools:
        return self.scatter.constant[:-1]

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
        return gram(self.columns) if known is None else np.ascontiguousarray(known[:-1, :-1])

    def gram_times(self, w: Floats) -> Floats:
        """XᵀX·w, without forming XᵀX."""
        return self.scatter.times(np.concatenate((w, (0.0,))))[:-1]

    @cached_property
    def xty(self) -> Floats:
        """Xᵀy: each column's correlation with the response."""
        return self.scatter.row(self.p)[:-1]

    def only(self, columns: Bools) -> "Problem":
        """The same problem on some of its columns."""
        if columns.all():
            return self
        kept = np.append(columns, True)
        scatter = self.scatter.only(kept)
        return replace(self, scatter=scatter, units=self.units[kept], rounding=self.rounding[kept])

    # The penalty, and the user's units

    @cached_property
    def deviations(self) -> Floats:
        """The deviation of each column and then y, in the user's units."""
        return self.scatter.deviations * self.units

    @cached_property
    def penalty_factors(self) -> Floats:
        """How much harder the penalty bears on each column than on a standardized one."""
        if self.standardize:
            return np.ones(self.p)
        varying = self.deviations[:-1][~self.constant]
        typical = varying.max() if len(varying) else 1.0
        return 1 / np.where(self.constant, typical, self.deviations[:-1])

    @cached_property
    def l1(self) -> Floats:
        strength = self.l1_ratio / (2 * self.n_total) / float(self.deviations[-1])
        return strength * self.penalty_factors

    @cached_property
    def l2(self) -> Floats:
        return (1 - self.l1_ratio) / self.n_total * self.penalty_factors**2

    @cached_property
    def lambda_max(self) -> float:
        """The least λ at which every coefficient is zero. Ridge has none."""
        return float((np.abs(self.xty) / self.l1).max()) if self.l1_ratio else np.inf

    def in_user_units(self, w: Floats) -> Floats:
        coef: Floats = w * self.deviations[-1] / self.deviations[:-1] + 0.0  # no −0
        return coef

    # How good a fit is

    def correlations(self, w: Floats) -> Floats:
        """Xᵀ(y − Xw)."""
        return self.scatter.times(np.concatenate((-w, (1.0,))))[:-1]

    def rss(self, w: Floats) -> Floats:
        """‖y − Xw‖², which is 1 − R², for one w or for each row of several."""
        residuals = self.y - combine(w, self.columns)
        return dot(residuals, residuals)

    def allowed_violation(self, bound: Floats) -> Floats:
        """How far from this bound an iterative method may leave a correlation."""
        if self.scatter.n < self.n_total:
            # A fold is only scored, and its error needs w to 7 places, however small λ is.
            return np.minimum(1e-3 * bound, 1e-7) + 1e-15
        return 1e-8 * np.minimum(bound, 1e-2) + 1e-15

    def rss_at_optimum(self, lambdas: Floats, W: Floats) -> Floats:
        """`rss` with no product by X, since the optimality conditions give wᵀXᵀ(y − Xw)."""
        pulls = lambdas[:, None] * (self.l1 * np.sign(W) + self.l2 * W)
        return np.maximum(1 - dot(W, self.xty + pulls), 0.0)

    def nearest_least_squares(self, w: Floats) -> Floats:
        """The least-squares coefficients nearest to w, or w if it fits as well already."""
        if self.rss(w) < _NEGLIGIBLE_RSS:
            return w
        s, Vt, Uty = self.svd
        missing = Uty - s * dot(Vt, w)
        return w + combine(missing / s, Vt) if missing @ missing > _NEGLIGIBLE_RSS else w

    # Rank and conditioning

    @property
    def well_conditioned(self) -> bool:
        """Whether XᵀX keeps enough digits to be worked with in place of X."""
        return self.scatter.gram is not None

    @property
    def independent(self) -> bool:
        """Whether, besides, no column that varies is a combination of others."""
        return self.well_conditioned and self.scatter.dependent is None

    @property
    def rank(self) -> int:
        if not self.well_conditioned:
            return len(self.svd.s)
        dependent = self.scatter.dependent
        idle = self.scatter.constant if dependent is None else self.scatter.constant | dependent
        return self.p - int(np.count_nonzero(idle[:-1]))

    @property
    def full_rank(self) -> bool:
        """Whether least squares has just one answer, leaving constant columns aside."""
        varying = self.p - int(self.constant.sum())
        return varying < self.scatter.n and self.rank == varying

    @cached_property
    def tolerance(self) -> float:
        """The length below which a vector in the frame of `columns` is rounding error."""
        stored = float(self.rounding[:-1].min(where=~self.constant, initial=1e-12))
        return stored + EPSILON * min(self.scatter.n, 4096) / 2

    @cached_property
    def svd(self) -> SVD:
        """The singular value decomposition of X."""
        if self.well_conditioned:
            svd = from_gram(self.gram, self.xty, self.rank)
        else:
            svd = from_columns(self.columns, self.y, self.scatter.n - 1, self.tolerance)
        svd.Vt[:, self.constant] = 0.0
        return svd

    @cached_property
    def ridge_svd(self) -> SVD:
        """The SVD of X rescaled so that the ridge penalty is plain λ‖w‖².

        Its Vᵀ undoes the rescaling, so ridge's formula gives coefficients in this problem's units.
        """
        return rescaled(self.svd, self.l2**-0.5)

    @cached_property
    def few_ridge_axes(self) -> SVD | None:
        """On large data, an SVD with far fewer axes than `ridge_svd` and the same coefficients."""
        size = min(self.p, self.scatter.n)
        if size < _KRYLOV_SIZE or not self.standardize:
            return None
        svd = krylov_svd(self.gram_times, self.xty, most=size // 2)
        return svd and rescaled(svd, self.l2**-0.5)

    def ridge_singular_values(self, columns: Bools, lowest: float) -> Floats:
        """`ridge_svd.s` for some of the columns, as exactly as any λ from `lowest` up can tell."""
        if not self.standardize or not (lowest * self.l2[0] > SAFE_RIDGE or self.independent):
            return self.only(columns).ridge_svd.s
        used = columns.nonzero()[0]
        if len(used) < self.scatter.n:
            products = self.scatter.block(used, used)
        else:
            products = gram(np.ascontiguousarray(self.columns[used].T))
        s: Floats = np.sqrt(np.maximum(np.linalg.eigvalsh(products), EPSILON**2) / self.l2[0])
        return s
