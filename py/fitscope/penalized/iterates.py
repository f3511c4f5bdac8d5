"""A run of coordinate descent in the user's units, with every step kept for drawing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ..model.data import as_count, as_number, as_vector
from ..model.fit import Fit
from ..model.notes import counted
from ..numerics.arrays import Floats
from ..numerics.products import combine
from .coordinates import duality_gap, sweeps
from .design import prepare
from .penalty import as_lambda, as_penalty
from .problem import Problem
from .solving import solve


@dataclass(frozen=True, eq=False, repr=False)
class CoordinateDescent:
    fit: Fit
    iterates: Floats
    """The coefficients at the start and after each sweep over the columns, a row each."""
    gaps: Floats
    """The duality gap at each iterate, as a share of the total sum of squares."""

    def __repr__(self) -> str:
        sweeps = counted(len(self.gaps) - 1, "sweep")
        return f"Coordinate descent, {sweeps}, duality gap {self.gaps[-1]:.2g}\n{self.fit!r}"

    @property
    def converged(self) -> bool:
        return self.fit.converged

    @property
    def steps(self) -> Floats:
        """The coefficients at the start and after each single update: p rows for a sweep."""
        p = self.iterates.shape[1]
        inside = np.where(np.tri(p, dtype=bool), self.iterates[1:, None], self.iterates[:-1, None])
        return np.vstack([self.iterates[:1], inside.reshape(-1, p)])


def coordinate_descent(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    l1_ratio: float = 1.0,
    standardize: bool = True,
    *,
    start: ArrayLike | None = None,
    tolerance: float = 1e-12,
    max_sweeps: int = 10_000,
    names: Sequence[str] | None = None,
) -> CoordinateDescent:
    """Descend from `start` (zeros) until the gap, as a share of the TSS, is below `tolerance`."""
    lam, most = as_lambda(lam), as_count(max_sweeps, "max_sweeps")
    if as_number(tolerance, "tolerance") < 0:
        raise ValueError(f"tolerance must not be negative, but it is {tolerance:g}.")
    design = prepare(X, y, as_penalty("elastic_net", l1_ratio, standardize), names)
    problem, alpha = design.problem, lam / design.n
    coef = np.zeros(problem.p) if start is None else as_vector(start, "start")
    if len(coef) != problem.p:
        raise ValueError(f"X has {counted(problem.p, 'column')} but start has {len(coef)}.")

    gap: Callable[[Floats], float] = partial(duality_gap, problem, alpha)
    if not (lam and problem.penalty.l1_ratio):
        # An exact gap goes as the square of the error in the weights, so it must fall further.
        gap, tolerance = _exact_gap(problem, alpha), tolerance * 1e-6
    iterates = [coef / problem.coef(np.ones(problem.p)) * ~problem.constant]
    gaps = [gap(iterates[0])]
    for weights in islice(sweeps(problem, alpha, iterates[0]), most):
        if gaps[-1] <= tolerance:
            break
        iterates.append(weights)
        gaps.append(gap(weights))

    converged = gaps[-1] <= tolerance
    note = (
        f"Coordinate descent has not converged after {counted(most, 'sweep')}: the objective may "
        f"be above its minimum by {gaps[-1]:.2g} of the total sum of squares."
    )
    df = problem.df(iterates[-1][None], np.array([alpha])).item()
    fit = design.fit(iterates[-1], lam, df, [] if converged else [note], converged)
    return CoordinateDescent(fit, problem.coef(np.array(iterates)), np.array(gaps))


def _exact_gap(problem: Problem, alpha: float) -> Callable[[Floats], float]:
    """With no lasso term the dual's optimum has a closed form, and the gap to it is exact."""
    (best,) = solve([problem])[0].weights(np.array([alpha]))

    def gap(weights: Floats) -> float:
        error = weights - best
        fitted = combine(error, problem.columns)
        return float(fitted @ fitted + alpha * problem.l2 @ (error * error))

    return gap
