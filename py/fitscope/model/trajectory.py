"""The record of a gradient descent, and the verdict on it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ..numerics.arrays import Floats
from ..numerics.centring import Scaling
from ..numerics.landscape import Landscape
from .fit import Fit, LinearModel
from .notes import constant_notes, counted
from .summary import number

Status = Literal["converged", "running", "diverged"]


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    """Row k of each array is the state after k steps. A run that blows up ends early."""

    landscape: Landscape
    rate: float
    steps: int
    """The number of steps asked for."""
    points: Floats
    """In the descent's own coordinates: points[k + 1] = points[k] − rate · gradients[k]."""
    losses: Floats
    gradients: Floats

    @property
    def max_stable_rate(self) -> float:
        return self.landscape.max_stable_rate

    @cached_property
    def iterates(self) -> Floats:
        """The points as [intercept, w1, …] in the user's units."""
        return self.landscape.to_user_units(self.points)

    @cached_property
    def status(self) -> Status:
        if self.landscape.is_at_minimum(self._last.residuals):
            return "converged"
        # The loss is convex in the step number, so once it has risen it rises for ever.
        blew_up = len(self.losses) <= self.steps or self.losses[-1] > self.losses.min()
        return "diverged" if self.rate > self.max_stable_rate and blew_up else "running"

    @cached_property
    def fit(self) -> Fit:
        """The model at the last step."""
        notes = constant_notes(self.landscape.data.names, self.landscape.scaling.constant)
        if self.status != "converged":
            notes.append(self._why_not_converged())
        return replace(self._last, converged=self.status == "converged", solver_notes=tuple(notes))

    @property
    def notes(self) -> list[str]:
        return self.fit.notes

    def __repr__(self) -> str:
        return (
            f"Status {self.status} after {counted(len(self.losses) - 1, 'step')} at rate "
            f"{number(self.rate, 4)} (stable below {number(self.max_stable_rate, 4)}), "
            f"loss {number(self.losses[-1])}\n{self.fit}"
        )

    @cached_property
    def _last(self) -> Fit:
        landscape, point = self.landscape, self.points[-1]
        level = replace(Scaling.identity(1), mean=point[:1])
        model = LinearModel(landscape.scaling, level, landscape.to_user_units(point)[1:])
        rank = landscape.best.rank
        return Fit(landscape.data, model, rank, rank, "Gradient descent")

    def _why_not_converged(self) -> str:
        if self.rate >= self.max_stable_rate:
            outcome = "has diverged" if self.status == "diverged" else "cannot settle"
            return (
                f"Descent {outcome}: each step overshoots the minimum, because the rate "
                f"{number(self.rate, 4)} is not below this data's largest stable rate, "
                f"{number(self.max_stable_rate, 4)}."
            )
        if len(self.losses) <= self.steps:
            return "Descent has stopped, because the squared errors are too large to store."
        return f"Descent has not reached the minimum after {counted(self.steps, 'step')}."
