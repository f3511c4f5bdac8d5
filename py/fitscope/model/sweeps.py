"""A run of coordinate descent in the user's units, with every step kept for drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Floats
from ..numerics.problem import Problem
from .data import as_vector
from .fit import Fit
from .notes import Note, counted
from .penalized_data import PenalizedData


@dataclass(frozen=True, eq=False, repr=False)
class CoordinateDescent:
    fit: Fit
    iterates: Floats
    """The coefficients at the start and after each sweep over the columns, a row each."""
    gaps: Floats
    """The duality gap at each iterate, as a share of the total sum of squares."""

    @staticmethod
    def of(
        data: PenalizedData,
        lam: float,
        iterates: list[Floats],
        gaps: list[float],
        df: float,
        converged: bool,
    ) -> "CoordinateDescent":
        """From iterates in the problem's units."""
        notes = []
        if not converged:
            text = (
                f"Coordinate descent has not converged after {counted(len(gaps) - 1, 'sweep')}: "
                f"the objective may be above its minimum by {gaps[-1]:.2g} of the total sum of "
                "squares."
            )
            notes.append(Note("not-converged", text))
        fit = data.fit(iterates[-1], lam, df, notes, converged)
        coefs = data.problem.in_user_units(np.array(iterates))
        return CoordinateDescent(fit, coefs, np.array(gaps))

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


def as_start(start: ArrayLike | None, problem: Problem) -> Floats:
    """Coefficients in the user's units, or None for zeros, in the problem's units."""
    if start is None:
        return np.zeros(problem.p)
    coef = as_vector(start, "start")
    if len(coef) != problem.p:
        raise ValueError(f"X has {counted(problem.p, 'column')} but start has {len(coef)}.")
    return np.where(problem.constant, 0.0, coef / problem.in_user_units(np.ones(problem.p)))
