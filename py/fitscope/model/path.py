"""A penalized fit as a function of λ."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Bools, Floats
from ..numerics.centring import intercept_through_means
from .data import Data, as_number
from .fit import Fit
from .notes import Note, chosen, counted, listed
from .penalized_data import PenalizedData
from .penalty import Penalty, as_lambda, as_lambdas
from .solution import Move, Solution
from .summary import number, paragraphs, table

NOT_CONVERGED = Note(
    "not-converged",
    "The solver stopped before it converged, so these results are not the optimum.",
)
_CONSTANT_RESPONSE = Note(
    "constant-response", "The response is constant, so every coefficient is 0 and R² is undefined."
)


@dataclass(frozen=True, eq=False, repr=False)
class Path:
    """Arrays have an entry or a row for each of `lambdas`."""

    prepared: PenalizedData
    solution: Solution
    lambdas: Floats
    at_zero: Callable[[Data], Fit]
    """Least squares, which gives the fit at λ = 0 with all its digits and inference."""

    def __repr__(self) -> str:
        shown = self.over(self.lambdas[:: math.ceil(len(self.lambdas) / 10)])
        counts = (shown.coefs != 0).sum(axis=1)
        rows = [
            [number(lam), str(count), number(df, 4), number(r2, 4)]
            for lam, count, df, r2 in zip(shown.lambdas, counts, shown.df, shown.r2, strict=True)
        ]
        lines = [f"{self.prepared.title}, a path of {counted(len(self.lambdas), 'value')} of λ"]
        lines += table([["λ", "nonzero", "df", "R²"], *rows])
        if self.moves:
            moves = [
                f"{'+' if move.enters else '−'}{self.names[move.column]}" for move in self.moves
            ]
            if len(moves) > 16:
                moves = [*moves[:16], "…"]
            lines.append("Moves: " + " ".join(moves))
        return paragraphs(lines, self.notes)

    def over(self, lambdas: ArrayLike) -> "Path":
        """The same path at other values of λ, in the order given. It does no work per row of X."""
        return replace(self, lambdas=as_lambdas(lambdas).copy())

    def at(self, lam: float) -> Fit:
        """The fit at any λ. At 0 it is least squares, or the path's limit if that is not unique."""
        lam = as_lambda(lam)
        if lam == 0 and self.unique_at_zero:
            return self.at_zero(self.prepared.data)
        point = self.over([lam])
        return self.prepared.fit(
            point._W[0], lam, point.df.item(), point._own_notes, point.converged
        )

    @property
    def penalty(self) -> Penalty:
        return self.prepared.penalty

    @property
    def names(self) -> tuple[str, ...]:
        return self.prepared.data.names

    @cached_property
    def coefs(self) -> Floats:
        return self.prepared.problem.in_user_units(self._W)

    @property
    def intercepts(self) -> Floats:
        return intercept_through_means(self.prepared.x_scaling, self.prepared.y_scaling, self.coefs)

    @property
    def scales(self) -> Floats:
        """Each column's deviation (1 if it is constant): `coefs * scales` is standardized."""
        return self.prepared.x_scaling.scale

    @property
    def penalty_scales(self) -> Floats:
        """`coefs` times these is what the penalty sees. They are 1 for a penalty on raw columns."""
        return self.scales if self.penalty.standardize else np.ones(len(self.names))

    @cached_property
    def df(self) -> Floats:
        """Effective degrees of freedom, not counting the intercept."""
        return self.solution.df(self.lambdas, self._W)

    @cached_property
    def r2(self) -> Floats:
        """R² on the training data; NaN if y is constant."""
        if self.prepared.y_scaling.constant[0]:
            return np.full(len(self.lambdas), np.nan)
        rss = self.prepared.problem.rss(self._W)
        return np.where(self._W.any(axis=1), 1 - rss, 0.0)

    @property
    def lambda_max(self) -> float:
        """The least λ at which every coefficient is 0; infinite for ridge."""
        return self.prepared.problem.lambda_max

    @property
    def knots(self) -> Floats:
        """The λ at which the lasso's path bends, descending. Other paths have none listed."""
        return np.array(sorted({move.lam for move in self.moves}, reverse=True))

    @cached_property
    def moves(self) -> list[Move]:
        """The lasso's entries and drops, in order as λ falls."""
        return self.solution.moves

    def lambda_for_df(self, df: float) -> float:
        """The λ at which ridge has `df` degrees of freedom; 0 if it never has that many."""
        if as_number(df, "df") <= 0:
            raise ValueError(f"df must be above 0, not {df}.")
        return self.solution.lambda_for_df(df)

    @property
    def unique_at_zero(self) -> bool:
        """Whether least squares has just one answer, leaving constant columns aside."""
        return self.prepared.problem.full_rank

    @cached_property
    def stand_ins(self) -> Bools:
        """A row for each λ: the columns that the lasso leaves at 0, but could use for others."""
        return self.solution.stand_ins(self.prepared.problem, self.lambdas)

    @property
    def converged(self) -> bool:
        _ = self._W  # The elastic net knows only once it has solved these λ.
        return self.solution.converged

    @property
    def notes(self) -> list[Note]:
        """Plain sentences on anything that is undefined, not unique or unusual."""
        notes = self.prepared.notes + self._own_notes
        if self.prepared.y_scaling.constant[0]:
            notes.append(_CONSTANT_RESPONSE)
        return notes

    @property
    def _own_notes(self) -> list[Note]:
        notes = [] if self.converged else [NOT_CONVERGED]
        if (self.lambdas == 0).any() and not self.unique_at_zero:
            text = (
                "Least squares has no unique answer here, because some columns are combinations "
                f"of others. At λ = 0 this is the answer that the {self.penalty.name.lower()} "
                "path leads to."
            )
            notes.append(Note("not-unique-at-zero", text))
        if spare := chosen(self.names, np.asarray(self.stand_ins[self.lambdas > 0].any(axis=0))):
            where = "at some λ, " if len(self.lambdas) > 1 else ""
            text = (
                f"The lasso's answer is not unique: {where}{listed(spare)} could stand in for "
                "columns that it keeps, with the same fitted values and the same penalty."
            )
            notes.append(Note("not-unique", text))
        return notes

    @cached_property
    def _W(self) -> Floats:
        """The coefficients in the units of the `Problem`."""
        return self.solution.coefs(self.lambdas)


def fit_at(
    lam: float, prepared: PenalizedData, solution: Solution, at_zero: Callable[[Data], Fit]
) -> Fit:
    """The solution at one λ, as a `Fit` in the user's units. At λ = 0, `at_zero` fits the data."""
    return Path(prepared, solution, np.array([lam]), at_zero).at(lam)
