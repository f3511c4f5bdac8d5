"""Coefficients along the whole range of λ, and fits at a single λ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..methods.least_squares import ols
from ..model.data import as_number
from ..model.fit import Fit
from ..model.notes import counted
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats
from .design import Design, prepare
from .grid import default_alphas
from .knots import LassoSolution
from .penalty import Penalty, as_lambda, as_lambdas, as_penalty
from .shrinkage import RidgeSolution
from .solving import Solution, has_converged, solve

NOT_CONVERGED = "The solver stopped before it converged, so these results are not the optimum."


class Move(NamedTuple):
    """Just below `lam`, a column (counted from 0) is in the model if it `enters`, or else out."""

    lam: float
    column: int
    enters: bool


@dataclass(frozen=True, eq=False, repr=False)
class Path:
    """A penalized fit as a function of λ. Arrays have an entry or a row for each of `lambdas`."""

    design: Design
    solution: Solution
    lambdas: Floats

    def __repr__(self) -> str:
        shown = self.over(self.lambdas[:: -(-len(self.lambdas) // 10)])
        counts = (shown.coefs != 0).sum(axis=1)
        rows = [
            [number(lam), str(count), number(df, 4), number(r2, 4)]
            for lam, count, df, r2 in zip(shown.lambdas, counts, shown.df, shown.r2, strict=True)
        ]
        lines = [f"{self.penalty}, a path of {counted(len(self.lambdas), 'value')} of λ"]
        lines += table([["λ", "nonzero", "df", "R²"], *rows])
        if self.moves:
            moves = [
                f"{'+' if move.enters else '−'}{self.names[move.column]}" for move in self.moves
            ]
            lines.append("Moves: " + " ".join(moves[:16]) + " …" * (len(moves) > 16))
        return paragraphs(lines, self.notes)

    def over(self, lambdas: ArrayLike) -> "Path":
        """The same path at other values of λ, in the order given. It does no work per row of X."""
        return replace(self, lambdas=as_lambdas(lambdas).copy())

    def at(self, lam: float) -> Fit:
        """The fit at any λ. At 0 it is least squares, or the path's limit if that is not unique."""
        point = self.over([as_lambda(lam)])
        design, weights = self.design, point._weights[0]
        if lam == 0 and self.unique_at_zero:
            return ols(design.data.X, design.data.y, names=self.names)
        return design.fit(weights, float(lam), point.df.item(), point._own_notes, point.converged)

    @property
    def penalty(self) -> Penalty:
        return self.design.problem.penalty

    @property
    def names(self) -> tuple[str, ...]:
        return self.design.data.names

    @cached_property
    def coefs(self) -> Floats:
        return self.design.problem.coef(self._weights)

    @property
    def intercepts(self) -> Floats:
        return self.design.intercepts(self.coefs)

    @property
    def scales(self) -> Floats:
        """Each column's deviation (1 if it is constant): `coefs * scales` is standardized."""
        return self.design.x_scaling.scale

    @cached_property
    def df(self) -> Floats:
        """Effective degrees of freedom, not counting the intercept."""
        if isinstance(self.solution, RidgeSolution):
            return self.solution.df(self._alphas)
        return self.design.problem.df(self._weights, self._alphas)

    @cached_property
    def r2(self) -> Floats:
        """R² on the training data; NaN if y is constant."""
        if self.design.y_scaling.constant[0]:
            return np.full(len(self.lambdas), np.nan)
        unexplained = self.design.problem.unexplained(self._weights)
        return np.where(self._weights.any(axis=1), 1 - unexplained, 0.0)

    @property
    def lambda_max(self) -> float:
        """The least λ at which every coefficient is 0; infinite for ridge."""
        return self.design.n * self.design.problem.alpha_max

    @property
    def knots(self) -> Floats:
        """The λ at which the lasso's path bends, descending. Other paths have none listed."""
        return np.array(sorted({move.lam for move in self.moves}, reverse=True))

    @cached_property
    def moves(self) -> list[Move]:
        """The lasso's entries and drops, in order as λ falls."""
        if not isinstance(self.solution, LassoSolution):
            return []
        knots, used = self.solution.knots, self.solution.knot_weights != 0
        real = knots[1:] < knots[:-1]
        inside = (used[1:] | used[:-1])[real]
        steps, columns = np.diff(inside, axis=0, prepend=False).nonzero()
        lambdas = self.design.n * knots[:-1][real][steps]
        return list(map(Move, lambdas.tolist(), columns.tolist(), inside[steps, columns].tolist()))

    def lambda_for_df(self, df: float) -> float:
        """The λ at which ridge has `df` degrees of freedom; 0 if it never has that many."""
        if not isinstance(self.solution, RidgeSolution):
            raise ValueError("Only a ridge path has one λ for each df.")
        if as_number(df, "df") <= 0:
            raise ValueError(f"df must be above 0, not {df}.")
        return self.design.n * self.solution.alpha_for_df(df)

    @property
    def unique_at_zero(self) -> bool:
        """Whether least squares has just one answer, leaving constant columns aside."""
        return self.design.problem.full_rank

    @property
    def converged(self) -> bool:
        return len(self._weights) > 0 and has_converged(self.solution)

    @property
    def notes(self) -> list[str]:
        """Plain sentences on anything that is undefined, not unique or unusual."""
        notes = self.design.notes + self._own_notes
        if self.design.y_scaling.constant[0]:
            notes.append("The response is constant, so every coefficient is 0 and R² is undefined.")
        return notes

    @property
    def _own_notes(self) -> list[str]:
        notes = [] if self.converged else [NOT_CONVERGED]
        if not self.lambdas.all() and not self.unique_at_zero:
            notes.append(
                "Least squares has no unique answer here, because some columns are combinations "
                f"of others. At λ = 0 this is the answer that the {self.penalty.name.lower()} "
                "path leads to."
            )
        return notes

    @property
    def _alphas(self) -> Floats:
        return self.lambdas / self.design.n

    @cached_property
    def _weights(self) -> Floats:
        return self.solution.weights(self._alphas)


def path(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str = "lasso",
    standardize: bool = True,
    *,
    l1_ratio: float | None = None,
    names: Sequence[str] | None = None,
) -> Path:
    """The fit at every λ. `lambdas` is a geometric grid, with every knot added for the lasso."""
    design = prepare(X, y, as_penalty(penalty, l1_ratio, standardize), names)
    (solution,) = solve([design.problem])
    grid = design.n * default_alphas(design.problem, 1e-3)
    if isinstance(solution, LassoSolution) and solution.knots[0] > 0:
        knots = (design.n * solution.knots[solution.knots > 0]).tolist()
        grid = np.array(sorted({*knots, *grid[1:].tolist()}, reverse=True))
    return Path(design, solution, grid)


def elastic_net(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    l1_ratio: float,
    standardize: bool = True,
    *,
    names: Sequence[str] | None = None,
) -> Fit:
    """Minimize RSS + λ(a‖w‖₁ + (1 − a)‖w‖²), with a = `l1_ratio` and a free intercept."""
    lam = as_lambda(lam)
    design = prepare(X, y, as_penalty("elastic_net", l1_ratio, standardize), names)
    (solution,) = solve([design.problem], lam / design.n)
    return Path(design, solution, np.array([lam])).at(lam)


def ridge(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    standardize: bool = True,
    *,
    names: Sequence[str] | None = None,
) -> Fit:
    """Minimize RSS + λ‖w‖², with a free intercept."""
    return elastic_net(X, y, lam, 0.0, standardize, names=names)


def lasso(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    standardize: bool = True,
    *,
    names: Sequence[str] | None = None,
) -> Fit:
    """Minimize RSS + λ‖w‖₁, with a free intercept."""
    return elastic_net(X, y, lam, 1.0, standardize, names=names)
