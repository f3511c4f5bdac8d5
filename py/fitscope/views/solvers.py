"""The solvers widget: four ways to solve one problem, as a feature closes in on another.

The twin of a feature x, centred, is 2·(√(1 − gap²)·x + gap·z), where z is noise with the spread of
x. At a gap of 1 it is independent of x, and at 0 it is exactly 2x.
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

from ..methods.least_squares import ols
from ..methods.normal_equation import solve_normal_equation, solve_pseudoinverse
from ..methods.ridge import ridge
from ..model.fit import Fit
from ..model.notes import Note
from ..numerics.arrays import Floats, Measure
from ..numerics.centring import is_constant, standardize
from ..numerics.products import root_mean_square
from ..stats.conditioning import conditioning
from ..stats.resampling import normal_draws
from .magnitude import require_squares
from .replies import Topic
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    name: [{}] for name in ["five-features", "collinear", "mixed-scales", "diabetes"]
}

GAPS = [1.0, *(float(f"{digit}e-{power}") for power in range(1, 11) for digit in (3, 1)), 0.0]
MOST_FEATURES = 100
LISTED_FEATURES = 6
RIDGE_LAMBDA = 1.0
# An RSS counts as above the least once it exceeds it by this share of one row's part.
LOST_SHARE = 0.02
# Coefficients have exploded once they are this many times their size with an independent twin.
EXPLODED_FACTOR = 3

Solver = Literal["inverse", "pseudoinverse", "ols", "ridge"]

SOLVERS: dict[Solver, Callable[[Floats, Floats], Fit]] = {
    "inverse": solve_normal_equation,
    "pseudoinverse": solve_pseudoinverse,
    "ols": ols,
    "ridge": lambda X, y: ridge(X, y, RIDGE_LAMBDA),
}


class Solution(TypedDict):
    parameters: list[float] | None  # the intercept first; None if the solver gave no answer
    size: Measure
    rss: Measure
    excess: NotRequired[float]  # how far its RSS is above the least
    lost: bool  # it missed the least RSS
    exploded: bool
    combined: NotRequired[float]  # the first coefficient of the pair plus twice the second


class Stop(TypedDict):
    gram: list[list[Measure]]
    rank: int
    condition: Measure
    unique: bool
    solutions: dict[Solver, Solution]


class SolversReply(TypedDict):
    """Parameter 0 is the intercept."""

    names: list[str]
    listed: list[int]
    pair: list[int]  # the parameters of a feature and its twin, if it has one
    truth: list[float] | None
    ridge_lambda: float
    gaps: list[float]
    opening: float
    stops: list[Stop | None]
    notes: Sequence[Note]
    topics: list[Topic]


def view(
    sample: Sample, twin: bool = True, every: bool = True, gap: float | None = None
) -> SolversReply:
    """`every` stop of the slider or, for large data, the nearest to `gap` and any solved before."""
    sample.require(rows=2, most_features=MOST_FEATURES)
    problem = sample.remember("solvers", twin, lambda: TwinProblem(sample, twin))
    gaps = GAPS if twin else GAPS[:1]
    opening = 0.0 if problem.came_with_twin else 1.0
    for wanted in gaps if every else [gaps[0], _nearest(gaps, opening if gap is None else gap)]:
        problem.solve(wanted)
    truth = None
    if "coef" in sample.truth:  # A twin's true coefficient is 0.
        truth = [sample.truth["intercept"], *sample.truth["coef"], 0.0][: len(problem.names) + 1]
    return {
        "names": problem.names,
        "listed": problem.listed,
        "pair": problem.pair,
        "truth": truth,
        "ridge_lambda": RIDGE_LAMBDA,
        "gaps": gaps,
        "opening": opening,
        "stops": list(map(problem.stops.get, gaps)),
        "notes": [*problem.notes, *sample.notes],
        "topics": ["normal-equation", "least-squares", "ridge"],
    }


def _nearest(gaps: list[float], wanted: float) -> float:
    return min(gaps, key=lambda gap: abs(gap - wanted))


class TwinProblem:
    """A sample with its twin, and the stops solved so far. Parameter 0 is the intercept."""

    def __init__(self, sample: Sample, twin: bool) -> None:
        self.X, self.y, self.names = sample.X, sample.y, list(sample.names)
        require_squares(sample)
        self.stops: dict[float, Stop] = {}
        self.pair: list[int] = []
        self.notes: list[Note] = []
        self.came_with_twin = False
        if twin:
            self._add_twin()
        others = [j for j in range(1, len(self.names) + 1) if j not in self.pair]
        self.listed = sorted([0, *self.pair, *others[: LISTED_FEATURES - len(self.pair)]])

    def _add_twin(self) -> None:
        first = next((j for j, column in enumerate(self.X.T) if not is_constant(column)), None)
        if first is None:
            raise ValueError("Every feature is constant, so none can have a twin. Turn that off.")
        self._x = self.X[:, first]
        Z, scaling = standardize(self._x[:, None])
        self._centred = Z[0] * scaling.scale
        self._noise = normal_draws(random.Random("twin"), len(self.y)) * scaling.scale
        self.came_with_twin = bool((self.X[:, -1] == 2 * self._x).all())
        if self.came_with_twin:
            self.X = self.X[:, :-1]
        else:
            numbered = self.names == [f"x{j + 1}" for j in range(len(self.names))]
            self.names.append(f"x{len(self.names) + 1}" if numbered else "twin")
        self.pair = [first + 1, len(self.names)]

    def design(self, gap: float) -> Floats:
        if not self.pair:
            return self.X
        shift = (math.sqrt(1 - gap * gap) - 1) * self._centred + gap * self._noise
        return np.column_stack([self.X, 2 * (self._x + shift)])

    def solve(self, gap: float) -> None:
        if gap in self.stops:
            return
        X = self.design(gap)
        fits = {name: solver(X, self.y) for name, solver in SOLVERS.items()}
        best, matrix = fits["ols"], conditioning(X)
        self.stops[gap] = {
            "gram": matrix.gram[self.listed][:, self.listed].tolist(),
            "rank": matrix.rank,
            "condition": matrix.gram_condition,
            "unique": best.rank == X.shape[1] + 1,
            "solutions": {name: self._solution(fit, best) for name, fit in fits.items()},
        }
        if gap == GAPS[0] and not self.stops[gap]["unique"]:
            notes = ols(X, self.y, names=self.names).solver_notes
            self.notes = [Note(note.code, f"In ols: {note}") for note in notes]
        at_first = self.stops[GAPS[0]]["solutions"]["ols"]["size"]
        for solution in self.stops[gap]["solutions"].values():
            solution["exploded"] = solution["size"] > EXPLODED_FACTOR * at_first

    def _solution(self, fit: Fit, best: Fit) -> Solution:
        parameters = fit.model.parameters
        if not np.isfinite(parameters).all():
            return {
                "parameters": None,
                "size": math.nan,
                "rss": math.nan,
                "lost": True,
                "exploded": False,
            }
        beyond = fit.rmse - math.sqrt(1 + LOST_SHARE / fit.n) * best.rmse
        solution: Solution = {
            "parameters": parameters.tolist(),
            "size": math.hypot(*fit.coef.tolist()),
            "rss": 0.0 if fit.is_perfect else fit.rss,
            "excess": fit.rss - best.rss,
            "lost": beyond > 1e-9 * (best.y_spread or root_mean_square(self.y)),
            "exploded": False,
        }
        if self.pair:
            # With an exact twin, this is all that the two coefficients do to the fitted values.
            solution["combined"] = parameters[self.pair[0]] + 2 * parameters[self.pair[1]]
        return solution
